"""Grenades, fire and gas."""

import pytest

from tracker.control.commands import parser
from tracker.core.dice.questions import Choice
from tracker.core.errors import Refusal


@pytest.fixture
def armed(yard):
    """Strength 4 and Dexterity 4, with Bandit 30 ft east."""
    yard.give("Hale", "Frag grenade", count=2)
    yard.edit("Hale", dexterity=4)
    yard.place("B6", "H6")
    return yard


def test_strength_7_throws_70_ft_and_no_further(armed):
    armed.edit("Hale", strength=7)
    with pytest.raises(Refusal, match="75 ft, and Hale can throw only 70 ft"):
        armed.do("Hale throw Q6")
    armed.do("Hale throw P6", dice="10")
    assert (armed["Hale"].grenades[0].count, armed.actions("Hale")) == (1, 1)


@pytest.mark.parametrize(
    ("obstacles", "needs"),
    [
        ((), 7),
        (("E1 waist to=E12",), 7),
        (("E1 head to=E12",), 9),
        (("D1 head to=E12",), 9),
        (("C1 wall to=C6",), 7),
    ],
    ids=["in sight", "waist high", "over one", "over one thick one", "round a corner"],
)
def test_a_throw_needs_7_or_9_over_one_obstacle(armed, obstacles, needs):
    armed.do(*(f"obstacle {each}" for each in obstacles))
    assert "scatters" in armed.do("Hale throw H6", dice=f"{needs - 1} 1 4")
    assert "scatters" not in armed.do("Hale throw H6", dice=f"{needs} 1 1 1")


def test_each_obstacle_adds_2_and_a_wall_to_the_ceiling_warns(armed):
    armed.do("obstacle D1 head to=D12", "obstacle F1 wall to=F12")
    report = armed.do("Hale throw H6", dice="10 1 4")
    assert "short of DV 15" in report
    assert "reaches the ceiling" in report


@pytest.mark.parametrize(("faces", "square"), [("2 3", "K6"), ("1 4", "H2"), ("3 3", "H9"), ("4 3", "E6")])
def test_scatter_dice_2_and_3_mean_15_ft_east(armed, faces, square):
    assert f"scatters to {square}" in armed.do("Hale throw H6", dice=f"1 {faces}")


@pytest.mark.parametrize(
    ("wall", "lands", "feet"),
    [("J6", "scatters to I6", 5), ("I6", "stays in H6", 0), ("L6", "scatters to K6", 15)],
)
def test_scatter_stops_at_a_wall_and_the_preview_and_the_log_say_so(armed, wall, lands, feet):
    armed.do(f"obstacle {wall} wall")
    assert preview(armed, "Hale throw H6").summary.endswith("cut short a scatter east")
    report = armed.do("Hale throw H6", dice="1 2 4")
    assert lands in report
    assert f"by the Wall in {wall}, after {feet} ft" in report


def test_a_wall_beyond_the_longest_scatter_is_not_mentioned_and_the_maps_edge_is_only_logged(armed):
    armed.do("obstacle M2 wall")
    assert "scatter" not in preview(armed, "Hale throw H2").summary
    assert "by the edge of the map, after 5 ft" in armed.do("Hale throw H2", dice="1 1 4")


def test_a_blast_ignores_armour_catches_friends_and_is_one_entry(armed):
    armed.do("add Wren side=Crew", "add Far", "add Shielded", "Wren place H8", "Far place K6")
    armed.do("Shielded place H4", "obstacle H5 head")
    entries = len(armed.table.encounter.log)
    armed.do("Hale throw H6", dice="7 4 5 6")
    assert [armed[name].health for name in ("Bandit", "Wren", "Far", "Shielded")] == [5, 5, 20, 20]
    assert (armed.durability("Bandit"), armed.injuries("Bandit")) == (2, {})
    assert len(armed.table.encounter.log) == entries + 1


def preview(fight, line):
    return parser.parse(fight.table, line).preview(fight.table)


def test_a_blast_counts_a_diagonal_as_5_ft_and_hurts_just_the_squares_that_it_shades(armed):
    armed.do("add Corner", "add Beyond", "Corner place J8", "Beyond place K8")
    shade = next(mark for mark in preview(armed, "Hale throw H6").marks if mark.tone == "fire")
    assert set(map(armed.table.space.place_at, shade.points)) == {c + r for c in "FGHIJ" for r in "45678"}
    armed.do("Hale throw H6", dice="7 1 1 1")
    assert (armed["Corner"].health, armed["Beyond"].health) == (17, 20)


def test_a_gas_grenade_is_previewed_as_the_round_cloud_that_it_makes(armed):
    armed.give("Hale", "Smoke grenade", gas="sleep", radius=10, strength=20)
    armed.do("add Corner", "Corner place J8")
    seen = preview(armed, "Hale throw smoke H6")
    assert [mark.shape for mark in seen.marks] == ["circle", "line"]
    assert "Corner" not in armed.table.encounter.named(seen.summary)
    armed.do("Hale throw smoke H6", dice="7 1")
    assert (bool(armed["Bandit"].conditions), bool(armed["Corner"].conditions)) == (True, False)


def test_without_a_map_the_gm_says_who_is_caught_and_again_after_a_scatter(armed):
    armed.do("no map", "Hale throw frag Bandit range=30", dice="7 1 1 1")
    assert armed["Bandit"].health == 17
    armed.begin("Hale throw frag Bandit obstacles=1")
    armed.reply("8")
    armed.reply("4", "1")
    assert isinstance(armed.questions[0], Choice)
    armed.reply("Hale")
    armed.reply("6")
    assert (armed["Bandit"].health, armed["Hale"].health) == (17, 14)


def test_fire_burns_through_armour_on_entering_and_as_a_turn_starts(armed):
    armed.give("Hale", "Firebomb")
    armed.do("fire C6 2", "Hale move D6")
    assert armed["Hale"].health == 20, "a way round that costs no more is taken"
    armed.do("Hale move C6", dice="3 4")
    armed.do("Hale throw firebomb H6", "next", dice="7 1  2 2 2")
    assert (armed["Hale"].health, armed["Bandit"].health, armed.durability("Hale")) == (13, 13, 10)


@pytest.mark.parametrize(("faces", "health"), [("8", 20), ("7 5", 15)])
def test_gas_takes_fortitude_against_10_and_its_strength(armed, faces, health):
    armed.do("gas H7 poison 2", dice=faces)
    assert (armed["Bandit"].health, armed["Bandit"].has("Poisoned")) == (health, health < 20)


def test_a_sealed_unit_makes_no_check(armed):
    armed.edit("Bandit", sealed=True)
    assert "is sealed" in armed.do("gas H6 sleep 20")
    assert not armed["Bandit"].conditions


def test_a_gas_save_can_be_left_owed(armed):
    armed.begin("gas B6 tear 2")
    armed.reply("later")
    armed.controller.pay(armed["Hale"].id)
    armed.reply("7")
    assert (armed["Hale"].owed, armed.terms("Hale shoot Bandit")["Choking"]) == ((), -2)


def test_a_smoke_grenade_spoils_shots_through_it(armed):
    armed.give("Hale", "Smoke grenade")
    armed.do("Hale throw smoke E6", dice="7")
    assert armed.terms("Hale shoot Bandit")["Smoke"] == -3
