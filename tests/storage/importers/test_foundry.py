import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.storage.importers.files import imported, read
from tracker.rules.cinematic.mechanics.armour import sp_now


def record(name, kind, payload, *items, layout="system"):
    return {"name": name, "type": kind, layout: payload, "items": list(items), "_stats": {}}


def values(**numbers):
    return {name: {"value": value} for name, value in numbers.items()}


WASP = {
    "weaponType": "SMG",
    "accuracy": "+1",
    "damage": "3D6 AP",
    "ap": False,
    "shots": "30",
    "shotsLeft": "12",
}
WASP |= {"rof": "25", "range": "150", "attackType": "Auto", "attackSkill": "Submachinegun"}
WASP |= {"reliability": "VeryReliable"}
COVERAGE = {"Torso": {"stoppingPower": "14", "ablation": 2}, "lLeg": {"stoppingPower": "4", "ablation": 0}}
SOLO = record(
    "Vex",
    "character",
    {
        "stats": {"ref": {"base": 8, "tempMod": 1}, "bt": {"base": "7", "tempMod": 0}},
        "damage": 5,
        "skills": {"Handgun": {"value": 0}, "CombatSense": {"value": 3}},
        "notes": "<p>Owes &amp; knows it</p>",
    },
    record("Handgun", "skill", {"level": 6, "chipLevel": 0, "isChipped": False}, layout="data"),
    record("Awareness/Notice", "skill", {"level": 1, "chipLevel": 3, "isChipped": True}),
    record("Wasp", "weapon", WASP),
    record("Long coat", "armor", {"coverage": COVERAGE, "equipped": True, "encumbrance": 1}),
    record("Spare helmet", "armor", {"coverage": {"Head": {"stoppingPower": "20"}}, "equipped": False}),
    record(
        "Woven skin",
        "cyberware",
        {"CyberWorkType": {"Types": ["Armor"], "Locations": {"rArm": 12}, "Weapon": {"damage": "0"}}},
    ),
)
RIFLE = {
    "header": {"type": {"value": "1"}, "active": "true"},
    "attributes": values(bonus=1, damage=2, range="4"),
}
MARINE = record(
    "Osei",
    "character",
    {
        "header": {"health": {"value": 2, "max": 5}, "stress": {"value": 3}, "npc": False},
        "attributes": {"str": {"value": 5, "mod": 9}, **values(agl=4, wit=2, emp=3)},
        "skills": {"rangedCbt": {"value": 2, "mod": 7}},
        "general": {"starving": True, "freezing": {"value": 0, "max": 1}},
    },
    record("Rifle", "weapon", RIFLE),
    record("Vest", "armor", {"header": {"active": True}, "attributes": values(armorrating=3)}),
    record("Suit", "armor", {"header": {"active": "fLocker"}, "attributes": values(armorrating=5)}),
)
BEAST = record(
    "Lurker",
    "creature",
    {
        "header": {"health": {"value": 7}},
        "attributes": values(speed=2, armorrating=4),
        "general": values(mobility="9", observation="-", acidSplash="8"),
    },
    layout="data",
)


def test_a_cyberpunk_actor_brings_skills_wounds_and_gear(tmp_path):
    fight = imported(SOLO, tmp_path)
    vex = fight["Vex"]
    assert (vex.player, vex.base("REF"), vex.base("BODY"), vex.wounds, vex.notes) == (
        True,
        9,
        7,
        5,
        "Owes & knows it",
    )
    assert vex.skills == {"Handgun": 6, "Combat Sense": 3, "Notice": 3}
    (wasp,) = vex.weapons
    assert (wasp.skill, wasp.accuracy, wasp.piercing, wasp.loaded, wasp.capacity) == (
        "Submachine Gun",
        1,
        True,
        12,
        30,
    )
    assert wasp.reliability == "very reliable"
    places = ("head", "torso", "right arm", "left leg", "right leg")
    assert [sp_now(fight.table, vex, at) for at in places] == [0, 12, 12, 4, 0]
    assert "Armour that is not being worn: Spare helmet" in read(SOLO).left_out


def test_a_pack_mixes_layouts_and_its_later_lines_win():
    lines = [
        record("Wasp", "weapon", WASP, layout="data") | {"_id": "a"},
        record("Gone", "weapon", WASP) | {"_id": "b"},
        record("Wasp II", "weapon", WASP) | {"_id": "a"},
        {"_id": "b", "$$deleted": True},
        record("Runabout", "vehicle", {"sp": "0", "sdp": {"value": "0", "max": "0"}, "speed": {"max": "40"}}),
    ]
    found = read("\n".join(map(json.dumps, lines))).checked()
    assert [(t.name, t.data["loaded"]) for t in found.templates] == [("Wasp II", 30)]
    assert (found.sheets[0]["top_speed"], found.sheets[0]["damage"]) == (40, {})
    assert "SDP = 45 for Runabout" in found.defaults


def test_alien_actors_are_read_by_value_and_the_defaults_are_named(tmp_path):
    fight = imported([MARINE, BEAST], tmp_path, "zones")
    osei, lurker = fight["Osei"], fight["Lurker"]
    assert (osei.attribute("Strength"), osei.skills, osei.stress, osei.ar) == (5, {"Ranged Combat": 2}, 3, 3)
    assert (osei.health, osei.full_health, [c.name for c in osei.conditions]) == (2, 5, ["Starving"])
    assert (osei.weapons[0].furthest, osei.weapons[0].bonus) == ("long", 1)
    assert (lurker.health, lurker.speed, lurker.mobility, lurker.observation, lurker.acid) == (7, 2, 9, 0, 8)
    assert {"AP = 0 for Rifle", "Ammo dice = 3 for Rifle"} <= set(read(MARINE, "zones").defaults)


def test_another_systems_file_names_the_rules_that_suit_it():
    assert "Zones rules" in read(MARINE | {"_stats": {"systemId": "alienrpg"}}).problems[0]
    assert "alienrpg" in read(SOLO, "zones").problems[0]


def test_a_bad_figure_names_its_item():
    assert "Wasp, ROF: “lots”" in read(record("Wasp", "weapon", WASP | {"rof": "lots"})).problems[0]


def _nests(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _nests(value[key])


@pytest.mark.parametrize(("actor", "rules"), [(SOLO, "cinematic"), (MARINE, "zones"), (BEAST, "zones")])
@given(st.data())
def test_any_value_anywhere_is_read_or_refused(actor, rules, data):
    actor = copy.deepcopy(actor)
    nest, key = data.draw(st.sampled_from(list(_nests(actor))))
    nest[key] = data.draw(
        st.sampled_from([None, "", "x", -3, 1e99, 2.5, True, [], ["id"], {}, {"value": {}}])
    )
    found = read(actor, rules)
    assert found.sheets or found.problems or found.left_out
