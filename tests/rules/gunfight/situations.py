"""Fights in which the rarer actions apply."""

from tests.rules.gunfight.yard import Yard


def fights():
    yard = Yard()
    yard.give("Hale", "Knife", "Frag grenade", "Firebomb", "Tear gas grenade", "Medkit", "5.56 mm soft point")
    yard.do("add Sniper arrives=3", "add Feral dog", "Hale injury Fracture 2", "Bandit is prone", "no map")
    yard.do(
        "fire 2 inside=Feral dog", "gas smoke inside=Bandit", "Bandit overwatch", "Feral dog initiative 3"
    )
    yield yard.start()
    yard = Yard().start()
    yard.place("B2", "G2", "C2 waist")
    yard.do("add Wren side=Crew", "Wren takes 99 direct")
    yield yard
