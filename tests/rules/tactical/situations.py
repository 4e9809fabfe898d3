"""Fights in which the rarer actions apply."""

from tests.rules.tactical.yard import Yard


def fights():
    yard = Yard()
    yard.give("Ines", "Knife", "Hatchet")
    yard.give("Thug", "Chair leg")
    yard.do("add Late arrives=3", "fire 2 inside=Thug", "gas smoke inside=Bram", "Guard take cover Crates")
    yard.start()
    yard.do("Ines hold shoot", "Thug is Restrained", "Guard takes 3 legs", "Bram takes 1 hand", "Bram prone")
    yard.do("Guard covering fire on=Ines")
    yield yard
    yard = Yard(count_ammunition=True)
    yard.do("Ines gets Frag grenade")
    yard.start()
    yard.do("Ines shoot Guard")
    yard.do("Bram grapple Thug", dice="6 6")
    yield yard
