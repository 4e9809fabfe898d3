"""Gear changes hands in every rule set."""

import pytest

from tests.fight import Fight
from tracker.control.campaign import cast, encounters
from tracker.core.combat import gear, sides
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
SQUADS_OWN = {"give": "hand over", "loot": "strip"}


def pair(rules="cinematic"):
    fight = Fight(rules)
    fight.do("add Mara player", "add Juno player", "add Thug")
    return fight


def verb(rules, word):
    return SQUADS_OWN[word] if rules == "squad" else word


def has(fight, name):
    return [item.label for item in gear.carried(fight.table, fight[name])]


@every_rule_set
def test_looting_takes_weapons_kit_and_money(rules):
    fight = pair(rules)
    fight.do("Thug gets 2 Keycard", "Thug gets 70", "Mara gets 5 money", "Thug out Dead")
    fight.do(f"Mara {verb(rules, 'loot')} Thug keycard")
    assert [item.label for item in fight["Mara"].kit] == ["Keycard ×2"]
    assert fight["Thug"].money == 70
    before = len(has(fight, "Mara"))
    fight.do(f"Mara {verb(rules, 'loot')} Thug")
    assert (has(fight, "Thug"), fight["Mara"].money, len(has(fight, "Mara"))) == ([], 75, before + 1)


@every_rule_set
@pytest.mark.parametrize("words", ["20 money", "money 20", "20"])
def test_a_count_may_stand_before_or_after_the_item(rules, words):
    fight = pair(rules)
    fight.do("Mara earns 50", f"Mara {verb(rules, 'give')} Juno {words}", "Mara pays 5")
    assert (fight["Mara"].money, fight["Juno"].money) == (25, 20)
    with pytest.raises(Refusal, match="only 25"):
        fight.do("Mara pays 26")


@pytest.mark.parametrize("rules", [rules for rules in RULE_SETS if rules != "squad"])
def test_dropped_gear_lies_where_they_stood_until_someone_picks_it_up(rules):
    fight = Fight(rules, sample=True)
    one, other = [c.name for c in fight.table.fighting() if c.player and c.at][:2]
    fight.do(f"{one} gets Rope", f"{one} drop Rope")
    assert [(d.item.name, d.at) for d in fight.table.encounter.ground] == [("Rope", fight[one].at)]
    fight.do(f"{other} pick up Rope")
    assert (fight.table.encounter.ground, fight[other].kit[-1].name) == ((), "Rope")


def test_a_reset_clears_the_ground():
    fight = pair()
    fight.do("start", "Thug drop pistol")
    encounters.reset(fight.controller, fight.controller.campaign.current)
    assert (fight.table.encounter.ground, has(fight, "Thug")) == ((), ["Medium pistol"])


@pytest.mark.parametrize("rules", ["cinematic", "zones", "gunfight"])
def test_grenades_are_split_and_pooled(rules):
    fight = pair(rules)
    fight.do("Mara gets 3 Frag grenade", "Mara give Juno 1 frag", "Mara give Juno frag 1")
    assert "Frag grenade" in has(fight, "Mara")
    assert "Frag grenade ×2" in has(fight, "Juno")


def test_a_throw_uses_one_of_the_grenades_in_zones():
    fight = pair("zones")
    fight.do("zones 2x1", "place everyone", "Mara gets 3 Frag grenade", "Mara throw B1")
    assert "Frag grenade ×2" in has(fight, "Mara")


def test_a_name_that_starts_with_a_number_is_not_a_count():
    fight = pair("gunfight")
    fight.do("Mara give Juno 9 mm ball 4", "Thug give Juno 9 mm ball")
    assert [ammo.count for ammo in fight["Juno"].ammunition] == [24 + 4 + 24]


def test_it_costs_an_action_and_needs_reach_only_while_the_fight_is_undecided():
    fight = pair()
    fight.do("zones 3x1", "Mara move A1", "Juno move C1", "Mara gets 2 Rope", "Mara initiative 99", "start")
    assert "out of Mara's reach" in fight.do("Mara give Juno 1 Rope")
    assert fight["Mara"].turn.used == 1
    fight.do("Thug out Fled")
    assert "reach" not in fight.do("Mara give Juno Rope")
    assert fight["Mara"].turn.used == 1


def test_armour_takes_its_wear_along_and_a_second_is_packed():
    fight = pair()
    fight.do("Thug gets Flak vest", "Juno gets Light jacket")
    fight.edit("Thug", ablation={"torso": 3})
    fight.do("Thug give Juno vest")
    assert (fight["Thug"].ablation, fight["Juno"].ablation, len(fight["Juno"].armour)) == ({}, {}, 1)
    fight.do("Juno wear vest")
    assert (fight["Juno"].ablation, len(fight["Juno"].armour), fight["Juno"].kit) == ({"torso": 3}, 2, ())


def test_a_vehicle_carries_a_gun_without_mounting_it():
    fight = pair()
    fight.do("add Van", "Mara give Van pistol")
    assert (fight["Van"].weapons, has(fight, "Van")) == ((), ["Medium pistol"])
    fight.do("Mara loot Van")
    assert [weapon.name for weapon in fight["Mara"].weapons] == ["Medium pistol"]


def with_spare(fight, name, spare, loaded=0):
    fight.edit(name, weapons=[fight[name].weapons[0].but(spare=spare, loaded=loaded)])


def test_a_reload_uses_a_counted_spare_and_a_resupply_gives_it_back():
    fight = pair()
    with_spare(fight, "Mara", "1")
    assert "0 spare magazines left" in fight.do("Mara reload")
    with_spare(fight, "Mara", "0")
    assert "no spare magazine" in fight.do("Mara reload")
    cast.recover(fight.controller, ["resupply"])
    assert fight["Mara"].weapons[0].spare == "1"


def test_a_blank_spare_is_not_counted():
    fight = pair()
    with_spare(fight, "Mara", "")
    assert "spare" not in fight.do("Mara reload")
    assert (fight["Mara"].weapons[0].loaded, fight["Mara"].weapons[0].spare) == (12, "")


def test_a_reload_can_change_the_kind_of_ammunition():
    fight = pair()
    with_spare(fight, "Mara", "2 mags; ap x1", loaded=12)
    fight.do("Mara reload AP")
    assert (fight["Mara"].weapons[0].piercing, fight["Mara"].weapons[0].magazines) == (
        True,
        {"standard": 2, "AP": 0},
    )


def test_looted_magazines_feed_a_gun_of_the_same_make():
    fight = pair()
    for name, spare in (("Mara", "0"), ("Juno", "0"), ("Thug", "3")):
        with_spare(fight, name, spare)
    fight.do("Thug give Juno 1 magazine", "Mara loot Thug")
    assert fight["Juno"].weapons[0].spare == "1"
    assert "1 spare magazine left" in fight.do("Mara reload Medium pistol")


@every_rule_set
def test_a_side_is_down_when_its_last_is_out_and_nobody_is_on_the_way(rules):
    fight = pair(rules)
    fight.do("add Late arrives=3", "Thug out Fled")
    assert not sides.standing(fight.table).decided
    fight.do("Late remove")
    assert sides.standing(fight.table) == (("Crew",), ("Opponents",))
    assert sides.standing(fight.table).decided
