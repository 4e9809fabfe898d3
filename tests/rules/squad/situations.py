"""Fights in which the rarer actions apply."""

from tests.rules.squad.deck import Deck


def fights():
    deck = Deck()
    deck.put(Dee="A3")
    deck.give("Ada", "Pistol", "Jump armour")
    deck.do("Dee takes 4", "Bo takes 1", "Cy drop Rifle", "Cy hide", "add Late arrives=3")
    deck.do("fire H2 2", "gas E8 smoke", "obstacle D2 low", "terminal B1", "Ada is Dazzled", "Ada wait")
    deck.give("Bo", "Medic's kit", "Technician's kit")
    deck.do(*(f"terminal {column}{row}" for column in "FGHIJ" for row in range(1, 11)))
    yield deck
