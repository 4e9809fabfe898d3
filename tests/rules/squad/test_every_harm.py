"""Every way to do harm, with every kind of weapon, against every kind of protection.

Ada (STR 3, DEX 4) attacks Cy (STR 5, DEX 2), and every die shows 3.
"""

from functools import cache
from typing import NamedTuple

import pytest

from tests.fight import Fight
from tests.rules.squad.deck import Deck
from tests.rules.ways_to_harm import UNKNOWN_VERB
from tracker.core.dice.questions import Answer, Confirm
from tracker.core.errors import Refusal
from tracker.rules.squad.catalogue import ACTIONS
from tracker.rules.squad.model.gear import Item

DIE = 3
WEAPONS = {"plain": (1, 0), "piercing": (1, 2), "crushing": (2, 0)}
"""Wounds a hit, and piercing."""
WAYS = {
    "shoot": ("Ada shoot B4", "resolve"),
    "strike": ("Ada strike B4", "resolve"),
    "takes": ("Cy takes 1",),
    "fire": ("fire B4 3", "next", "fire B4 0", "resolve"),
    "gas": ("gas B4 sleep 4",),
}
HARMLESS = {
    *("move", "jump", "heal", "use terminal", "pick up", "wait", "next", "resolve", "cover", "terminal"),
    *("withdraw", "exchange", "drop", "hand over", "strip", "remove terminal", "resist"),
}
GRID = [(verb, weapon) for verb in WAYS for weapon in (WEAPONS if verb in ("shoot", "strike") else ["plain"])]


class Protection(NamedTuple):
    armour: int = 0
    obstacle: int = 0
    """On the line of fire: none, low, medium or high."""
    sealed: bool = False


PROTECTIONS = [
    Protection(),
    *(Protection(armour=armour) for armour in (1, 5, 7)),
    *(Protection(obstacle=height) for height in (1, 2, 3)),
    Protection(sealed=True),
    Protection(7, 3, sealed=True),
]


def play(fight, line):
    """The rules are strict, so an order that goes past one is refused."""
    try:
        fight.begin(line)
    except Refusal:
        assert "shoot" in line
    while fight.controller.pending:
        request = fight.controller.pending.result.request
        answers = {key: Answer(faces=() if isinstance(q, Confirm) else (DIE,)) for key, q in request.items()}
        fight.controller.answer(answers)


@cache
def laid_out(verb, obstacle):
    deck = Deck()
    deck.put(Ada="B3" if verb == "strike" else "B2", Cy="B4")
    deck.do("Ada dice real", "Cy dice real")
    if obstacle and verb != "strike":
        deck.do(f"obstacle B3 {('low', 'medium', 'high')[obstacle - 1]}")
    campaign = deck.controller.campaign
    return campaign.but(settings=campaign.settings.but(strict=True))


@cache
def doses(verb, weapon, protection):
    """Cy's wounds and lost orders after one dose, and after a second."""
    fight, (wounds, pierce) = Fight("squad"), WEAPONS[weapon]
    fight.controller.campaign = laid_out(verb, protection.obstacle)
    use = "melee weapon" if verb == "strike" else "ranged weapon"
    fight.edit("Ada", items=[Item(name="Weapon", use=use, wounds=wounds, pierce=pierce)])
    suit = Item(name="Suit", use="armour", against_blows=protection.armour, against_shots=protection.armour)
    fight.edit("Cy", items=[suit], sealed=protection.sealed)
    harms = []
    for _ in range(2):
        for line in WAYS[verb]:
            play(fight, line)
        harms.append((fight["Cy"].wounds, int(fight["Cy"].has("Gassed"))))
    return harms


def by_the_rules(verb, weapon, protection):
    wounds, pierce = WEAPONS[weapon]
    armour = max(0, protection.armour - pierce)
    if verb == "shoot":
        return (wounds if protection.obstacle < 2 and 2 + armour < 4 + DIE else 0, 0)
    if verb == "strike":
        return (wounds if 5 + armour < 3 + DIE else 0, 0)
    # STR 5 + 3 is not over 5 + the cloud's 4; and a 3 is not over FIR 3.
    return (0, int(not protection.sealed)) if verb == "gas" else (1, 0)


def test_every_action_is_in_the_grid_or_is_known_to_do_no_harm():
    own = {kind.verb for kind in ACTIONS if kind.attack or ".squad." in kind.__module__}
    assert own - HARMLESS == WAYS.keys() - {"fire", "gas"}, UNKNOWN_VERB
    assert not {kind.verb for kind in ACTIONS if kind.attack} - WAYS.keys()


@pytest.mark.parametrize(("verb", "weapon"), GRID)
def test_each_layer_stops_what_the_rules_say_and_nothing_follows_what_it_stopped(verb, weapon):
    for protection in PROTECTIONS:
        assert doses(verb, weapon, protection)[0] == by_the_rules(verb, weapon, protection), protection


@pytest.mark.parametrize(("verb", "weapon"), GRID)
def test_more_protection_never_hurts(verb, weapon):
    for less in PROTECTIONS:
        for more in PROTECTIONS:
            if all(a <= b for a, b in zip(less, more, strict=True)):
                pairs = zip(doses(verb, weapon, more)[0], doses(verb, weapon, less)[0], strict=True)
                assert all(protected <= exposed for protected, exposed in pairs), (less, more)


@pytest.mark.parametrize(("verb", "weapon"), GRID)
def test_a_further_dose_never_helps(verb, weapon):
    for protection in PROTECTIONS:
        once, twice = doses(verb, weapon, protection)
        assert all(after >= before for before, after in zip(once, twice, strict=True)), protection
