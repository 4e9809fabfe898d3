"""Fights in which the rarer actions apply."""

from tests.cinematic.street import ORDER, Street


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
    yield brawl()
    yield arsenal()


def brawl():
    street = Street()
    street.start()
    for name in ORDER:
        street.give(name, "Knife", "Reflex booster")
        street.give(name, "Light SMG", fault="jammed")
        street.give(name, "Club", fault="dropped")
    street.do("G1 grapple Mara mod=50", "Okafor grapple G2 mod=50", dice="5 5 5 5")
    street.do("Juno is Routed", "G1 is Routed", "G2 is Burning", "G1 is Prone", "G1 crowd 2", "Mara crowd 2")
    street.do("add Sleeper", "Sleeper is Asleep", "G2 corridor")
    return street


def arsenal():
    street = Street()
    street.do("zones 3x2", "place everyone")
    for name in ORDER:
        street.give(name, "Autoshotgun", "Flamethrower")
    street.start()
    street.do("G1 corridor B2")
    return street
