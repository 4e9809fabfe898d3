"""Fights in which the rarer actions apply."""

from tests.cinematic.street import Street


def fights():
    street = Street()
    street.give("Van", "Machine gun", in_turret=True)
    street.give("Juno", "Frag grenade", "Knife")
    street.edit("Mara", wounds=14)
    street.edit("Van", speed=30, turret=True)
    street.do(
        "G1 board Van", "G2 shoot Van", "add Late arrives=3", "fire 2 inside=Okafor", "gas smoke inside=Juno"
    )
    street.start()
    yield street
