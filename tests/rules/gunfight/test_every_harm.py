"""Every way to do harm, against every protection, with every ammunition."""

from itertools import pairwise, product
from typing import NamedTuple

import pytest

from tests.rules.gunfight.yard import Yard
from tests.rules.ways_to_harm import (
    LONGEST_HEADLINE,
    UNKNOWN_VERB,
    attacks_on_one,
    copy_of,
    headlines,
    own_verbs,
    parsed,
    play,
)
from tracker.core.combat import conditions
from tracker.core.state.library import shipped_templates
from tracker.rules.gunfight.model.conditions import INJURIES
from tracker.rules.gunfight.ruleset import RULES

SEEDS = range(2)
PROOF = 99
"""No d6 and AP reach this Ballistics."""


def library(kind):
    return {t.name: t.data for t in shipped_templates("gunfight") if t.kind == kind}


class Way(NamedTuple):
    verb: str
    lines: tuple[str, ...]
    weapon: str = "Carbine"
    bullets: bool = True
    aimed: bool = True
    """False for harm that the GM puts straight on the victim."""


DESCRIBED = [
    Way("melee", ("Hale melee Bandit weapon=Knife",), "Knife", bullets=False),
    Way("punch", ("Hale punch Bandit",), "unarmed", bullets=False),
    Way("overwatch", ("obstacle A4 wall to=X4", "Bandit place E6", "Hale overwatch", "Bandit move E2")),
    Way("duel", ("Hale overwatch", "Bandit duel Hale")),
    Way("takes", ("Bandit takes 1d6 ap=2",), aimed=False),
    Way("takes", ("Bandit takes 1d6 head ap=2",), aimed=False),
    Way("takes", ("Bandit takes 1d6 direct",), bullets=False, aimed=False),
    Way("fire", ("fire E2 2", "next"), bullets=False, aimed=False),
    *(
        Way("gas", (f"gas E2 {gas} strength=20",), bullets=False, aimed=False)
        for gas in ("tear", "poison", "sleep")
    ),
    *(
        Way("throw", (f'Hale throw "{name}" D2',), name, bullets=False)
        for name, grenade in library("grenade").items()
        if grenade.get("gas") != "smoke"
    ),
]
WAYS = DESCRIBED + [
    Way(verb, (f"Hale {verb} Bandit",))
    for verb in attacks_on_one(RULES)
    if all(way.verb != verb for way in DESCRIBED)
]
HARMLESS = {
    *("switch", "reload", "walk", "prone", "stand", "take cover", "cover"),
    *("surgery", "use", "heals", "injury", "death roll", "check"),
}
BALLISTICS = [None, *sorted({piece["ballistics"] for piece in library("armour").values()})[::2], PROOF]
PLACES = ("open", "barrier", "prone behind it")
each_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: way.lines[-2 if way.verb == "fire" else -1])


@pytest.fixture(scope="module")
def yard():
    """Hale is quick and strong enough that most attacks land, and some in the head."""
    yard = Yard().start()
    yard.give("Hale", "Knife", *library("grenade"))
    yard.edit("Hale", dexterity=10, strength=10, full_health=999)
    yard.edit("Bandit", dexterity=0, full_health=999, armour=[])
    yard.place("D2", "E2")
    return yard


def protected(yard, way, ballistics=None, place="open", ammo=None):
    table, hale, bandit = copy_of(yard.table), yard["Hale"], yard["Bandit"].id
    if ammo:
        gun = hale.weapons[0].but(ap=ammo["ap"], damage=ammo["damage"])
        table.update(hale.id, weapons=(gun, *hale.weapons[1:]))
    if ballistics:
        pieces = [{"name": area, "area": area, "ballistics": ballistics} for area in ("body", "helmet")]
        table.update(bandit, armour=pieces)
    if way.bullets:
        table.update(hale.id, at=table.space.centre("A2"))
    if place == "wall":
        table.update_board(walls=[{"a": (20, 0), "b": (20, 60)}])
    elif place != "open":
        table.update_board(covers={"low": {"id": "low", "at": table.space.centre("D2"), "height": "low"}})
    if place == "prone behind it":
        conditions.apply(table, bandit, "Prone")
    return table


def suffered(table, yard):
    bandit = table.get(yard["Bandit"].id)
    return bandit.damage, {condition.name for condition in bandit.conditions} - {"Prone"}


def test_every_action_is_in_the_grid_or_known_to_be_harmless():
    assert own_verbs(RULES) - {way.verb for way in WAYS} == HARMLESS, UNKNOWN_VERB


@each_way
def test_more_protection_never_hurts_and_what_armour_stops_does_nothing(yard, way):
    actions, harmed = parsed(protected(yard, way), way.lines), False
    loads = library("ammunition").values() if way.bullets and way.aimed else [None]
    # Each ammunition has dice of its own, which tries more of them in the same time.
    for seed, ammo in enumerate(list(loads) * (1 if len(loads) > 1 else 3)):
        damage = {}
        for ballistics, place in product(BALLISTICS, PLACES):
            table = play(protected(yard, way, ballistics, place, ammo), actions, seed)
            damage[ballistics, place], effects = suffered(table, yard)
            harmed |= bool(damage[ballistics, place] or effects)
            assert bool(effects & set(INJURIES)) == (way.bullets and damage[ballistics, place] > 0)
            if not way.bullets:
                assert all(piece.durability == 8 for piece in table.get(yard["Bandit"].id).armour)
        for place in PLACES:
            ladder = [damage[ballistics, place] for ballistics in BALLISTICS]
            assert ladder == sorted(ladder, reverse=True)
            assert ladder[-1] == (0 if way.bullets else ladder[0])
        for ballistics, (less, more) in product(BALLISTICS, pairwise(PLACES)):
            assert damage[ballistics, more] <= damage[ballistics, less]
    assert harmed


@pytest.mark.parametrize("way", [way for way in WAYS if way.aimed], ids=lambda way: way.lines[-1])
def test_nothing_crosses_a_wall_unless_the_gm_is_warned(yard, way):
    actions = parsed(protected(yard, way), way.lines)
    for seed in SEEDS:
        table = play(protected(yard, way, place="wall"), actions, seed)
        warned = any("wall" in warning or "line of sight" in warning for warning in table.warnings)
        assert warned or suffered(table, yard) == (0, set())


@pytest.mark.parametrize("gas", ["tear", "poison", "sleep"])
def test_a_mask_stops_gas_and_a_further_dose_never_helps(yard, gas):
    bandit, dose = yard["Bandit"].id, parsed(yard.table, [f"gas E2 {gas} strength=20"])
    masked = copy_of(yard.table)
    masked.update(bandit, sealed=True)
    assert suffered(play(masked, dose), yard) == (0, set())
    (effect,) = play(yard.table, dose).get(bandit).conditions
    for until in (None, effect.until.but(tick=50)):
        worse = copy_of(yard.table)
        conditions.apply(worse, bandit, effect.name, until=until)
        assert play(worse, dose).get(bandit).condition(effect.name).until == until


@pytest.mark.parametrize("way", [way for way in WAYS if way.aimed], ids=lambda way: way.lines[-1])
def test_every_attack_costs_an_action_ends_hiding_and_reads_as_one_line(yard, way):
    before, hale = protected(yard, way, 5), yard["Hale"].id
    before.update(hale, hidden=True)
    table = play(before, parsed(before, way.lines))
    assert table.get(hale).turn.actions > 0 or way.verb in ("overwatch", "duel")
    assert not (table.get(hale).hidden or table.get(hale).turn.overwatch)
    line = headlines(table)[-1]
    deed, _, result = line.partition(": ")
    assert deed.startswith("Hale") and way.weapon in deed and result
    assert "Bandit" in line and len(line) <= LONGEST_HEADLINE
