"""Every way to do harm, against every protection, with every weapon."""

from itertools import product
from typing import NamedTuple

import pytest

from tests.rules.tactical.yard import Yard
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
from tracker.rules.tactical.model.gear import Weapon
from tracker.rules.tactical.ruleset import RULES

PROOF = 99
ARMOUR = (0, 2, PROOF)
SHELTERS = ("open", "person", "flimsy", "solid")
"""A person and flimsy cover add 2 to the DC, and solid cover 4. Flimsy cover stops only 1 damage."""
WEAPONS = [Weapon(**{**t.data, "name": t.name}) for t in shipped_templates("tactical") if t.kind == "weapon"]
PLAIN = Weapon(name="Pistol", use_dc=7)
GASES = ("tear", "sleep", "nerve")


class Way(NamedTuple):
    verb: str
    lines: tuple[str, ...]
    aimed: bool = True
    """False for harm that the GM puts straight on the victim."""
    armour_counts: bool = True

    def weapons(self):
        suits = getattr(RULES.actions[self.verb], "suits", None)
        return list(filter(suits, WEAPONS)) if suits else [PLAIN]


CALLED = ("", " head", " legs", " hand")
WAYS = [
    *(Way(verb, (f"Ines {verb} Guard{part}",)) for verb, part in product(attacks_on_one(RULES), CALLED)),
    *(Way("takes", (f"Guard takes 1d6+2{part}",), aimed=False) for part in CALLED),
    Way("takes", ("Guard takes 1d6 unmitigated",), aimed=False, armour_counts=False),
    Way("execute", ("Guard is Restrained", "Ines execute Guard"), armour_counts=False),
    Way("hold", ("Ines hold", "next", "Ines shoot Guard")),
    Way("covering fire", ("Ines covering fire 110,50", "next", "Guard move 108,50"), armour_counts=False),
    Way("fire", ("fire A1 3", "next"), aimed=False),
    *(Way("gas", (f"gas 103,50 {gas} strength=20",), aimed=False, armour_counts=False) for gas in GASES),
]
HARMLESS = {
    *("prone", "stand", "run", "shield", "conceal", "use held", "aid", "free", "spend", "wield", "reload"),
    *("grapple", "escape", "let go"),
    *("grenade", "blast"),  # They aim at a place: see test_explosives.py.
    *(
        "actions",
        "heals",
        "stress",
        "check",
        "first aid",
        "demoralize",
        "encourage",
        "stress check",
        "ambush",
    ),
    "resist",  # The roll that a dose of gas left owed.
}


def named(way):
    return way.lines[0 if way.verb in ("fire", "hold", "covering fire") else -1]


each_aimed_way = pytest.mark.parametrize("way", [way for way in WAYS if way.aimed], ids=named)


@pytest.fixture(scope="module")
def yard():
    """Ines and Guard are within reach, with Thug beside him."""
    yard = Yard().start()
    yard.lay_out(Ines=(98, 50), Guard=(103, 50), Thug=(103, 53))
    yard.learn("Ines", **{weapon.skill: 4 for weapon in WEAPONS})
    yard.edit("Ines", physique=8)
    yard.edit("Guard", down_at=999)
    return yard


def protected(yard, weapon, armour=0, shelter="open"):
    table, guard = copy_of(yard.table), yard["Guard"].id
    table.update(yard["Ines"].id, weapons=[weapon])
    table.update(guard, armour=[{"name": "Armour", "protection": armour}])
    if shelter == "person":
        table.update(guard, shield=yard["Thug"].id)
    elif shelter == "wall":
        table.update_board(walls=[{"a": (100, 0), "b": (100, 200)}])
    elif shelter != "open":
        level, left = ("partial", 1) if shelter == "flimsy" else ("full", PROOF)
        thing = {"id": "thing", "level": level, "durability": left, "full_durability": left}
        table.update_board(covers={"thing": thing})
        table.update(guard, cover="thing")
    return table


def suffered(table, yard):
    guard = table.get(yard["Guard"].id)
    effects = {condition.name for condition in guard.conditions} - {"Restrained"}
    return guard.wounds, effects | (set() if guard.in_hand else {"disarmed"})


def test_every_action_is_in_the_grid_or_known_to_be_harmless():
    assert own_verbs(RULES) - {way.verb for way in WAYS} == HARMLESS, UNKNOWN_VERB


@pytest.mark.parametrize("way", WAYS, ids=named)
def test_more_protection_never_hurts_and_what_armour_stops_does_nothing(yard, way):
    weapons, harmed = way.weapons(), False
    actions = parsed(protected(yard, weapons[0]), way.lines)
    for seed, weapon in enumerate(weapons if weapons[1:] else weapons * 4):
        harm, spilled = {}, set()
        for armour, shelter in product(ARMOUR, SHELTERS):
            table = play(protected(yard, weapon, armour, shelter), actions, seed)
            harm[armour, shelter] = suffered(table, yard)
            harmed |= any(harm[armour, shelter])
            if any(step.label == "Spill-over" for entry in table.entries for step in entry.steps):
                spilled.add(shelter)
        stoppable = way.armour_counts and not weapon.unmitigated
        for shelter in SHELTERS:
            bare, some, proof = (harm[armour, shelter] for armour in ARMOUR)
            assert bare[0] >= some[0] and bare[1] >= some[1]
            assert proof == ((0, set()) if stoppable else bare)
        assert "solid" not in spilled
        for armour, shelter in product(ARMOUR, SHELTERS):
            wounds, effects = harm[armour, shelter]
            if shelter in spilled:
                # The rules' own exception: a miss can come through weak cover, though never at full force.
                assert wounds < (weapon.damage or 5) and not effects
            else:
                assert wounds <= harm[armour, "open"][0] and effects <= harm[armour, "open"][1]
    assert harmed


@each_aimed_way
def test_nothing_crosses_a_wall_unless_the_gm_is_warned(yard, way):
    weapon = way.weapons()[0]
    table = play(protected(yard, weapon, shelter="wall"), parsed(protected(yard, weapon), way.lines))
    assert any("line of sight" in warning for warning in table.warnings)
    if way.verb == "covering fire":
        assert not table.get(yard["Guard"].id).turn.braved


@pytest.mark.parametrize("gas", GASES)
def test_a_mask_stops_gas_and_a_further_dose_never_helps(yard, gas):
    guard, dose = yard["Guard"].id, parsed(yard.table, [f"gas 103,50 {gas} strength=20"])
    masked = copy_of(yard.table)
    masked.update(guard, sealed=True)
    assert suffered(play(masked, dose), yard) == (0, set())
    (effect,) = play(yard.table, dose).get(guard).conditions
    for until in (None, effect.until.but(tick=50)):
        worse = copy_of(yard.table)
        conditions.apply(worse, guard, effect.name, until=until)
        assert play(worse, dose).get(guard).condition(effect.name).until == until


@each_aimed_way
def test_every_attack_costs_an_action_ends_hiding_and_reads_as_one_line(yard, way):
    ines, weapon = yard["Ines"].id, way.weapons()[-1]
    for seed, shelter in enumerate(SHELTERS):
        before = protected(yard, weapon, shelter=shelter)
        before.update(ines, hidden=True)
        table = play(before, parsed(before, way.lines), seed)
        assert table.get(ines).turn.spent > 0 and not table.get(ines).hidden
        line = next(line for line in headlines(table) if weapon.name in line)
        assert line.startswith("Ines") and len(line) <= LONGEST_HEADLINE
        assert way.verb == "covering fire" or "Guard" in line.partition(": ")[0]
