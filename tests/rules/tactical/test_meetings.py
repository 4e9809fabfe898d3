"""Where two rules meet: walls, reach, armour and called shots, and what the log shows of them."""

import pytest

from tests.fight import Fight
from tracker.control.commands import parser


@pytest.mark.parametrize(("feet", "actions"), [(15.8, 1), (17.4, 1), (17.6, 2), (32, 2)])
def test_a_move_is_rounded_to_5_feet_as_a_range_is(fight, feet, actions):
    fight.lay_out(Ines=(10, 10))
    fight.do(f"Ines move {10 + feet},10")
    assert fight.left("Ines") == 3 - actions


def test_short_drags_add_up_before_they_are_rounded(fight):
    fight.lay_out(Ines=(10, 10))
    fight.do(*(f"Ines move {x},10" for x in (17, 24, 31)))
    assert fight.left("Ines") == 1


def test_a_shot_through_the_wall_beside_an_open_door_warns(fight):
    fight.do("zones 2x1 across=40", "link A1 B1 door")
    one, other = map(fight.table.space.centre, fight.table.board.zones)
    fight.do(f"Ines place {one[0]},{one[1]}", f"Guard place {other[0]},{other[1]}")
    assert fight.warnings("Ines shoot Guard") == ""
    fight.do(f"Ines place {one[0]},1", f"Guard place {other[0]},1")
    assert fight.warnings("Ines shoot Guard") == "Ines has no line of sight to Guard."


@pytest.mark.parametrize(("east", "south"), [(0, 25), (3, 0)], ids=["far", "wall"])
def test_first_aid_out_of_reach_warns(fight, east, south):
    fight.do("zones 2x1 across=40", "link A1 B1 wall", "Bram takes 3 legs")
    one, other = map(fight.table.space.centre, fight.table.board.zones)
    wall = (one[0] + other[0]) / 2
    fight.do(f"Ines place {wall - 1},5", f"Bram place {wall - 1 + east},{5 + south}")
    assert fight.warnings("Ines first aid Bram") == "Bram is out of reach."


def test_an_execution_with_a_blade_needs_reach(fight):
    fight.lay_out(Bram=(10, 10), Guard=(40, 10))
    fight.do("Guard is Restrained", "next", "next", "Bram execute Guard")
    assert not fight["Guard"].has("Dead")


@pytest.mark.parametrize("condition", ["Surprised", "Restrained"])
def test_someone_surprised_or_restrained_cannot_act(fight, condition):
    fight.do(f"Ines is {condition}")
    assert fight.table.rules.turns.cannot_act(fight.table, fight["Ines"].id) == condition.lower()
    assert fight.warnings("Ines shoot Guard")


def test_covering_fire_ends_with_the_gun(fight):
    fight.do("Ines covering fire on=Guard", "Ines takes 4 hand", "next")
    assert "covering fire" not in fight.do("Guard run")


@pytest.mark.parametrize(("answer", "slowed"), [("Yes", True), ("No", False)])
def test_a_player_who_keeps_the_sheet_says_whether_a_leg_shot_got_through(fight, answer, slowed):
    fight.do("Ines kept by player")
    fight.play("Ines takes 3 legs", answer)
    assert fight["Ines"].has("Leg wound") == slowed


def test_demoralizing_again_does_not_end_it_sooner(fight):
    fight.do("Guard is Demoralized", "Ines demoralize Guard", dice="4 4")
    assert fight["Guard"].condition("Demoralized").until is None


@pytest.mark.parametrize(("x", "words"), [(10, "cover counts"), (90, "cover does not count")])
def test_the_bar_says_whether_cover_counts(fight, x, words):
    fight.lay_out(Ines=(x, 50), Guard=(50, 50))
    fight.do("cover 42,50 Car")
    assert parser.parse(fight.table, "Ines shoot Guard").preview(fight.table).summary.endswith(words)


@pytest.mark.parametrize(
    ("line", "dice", "working"),
    [
        ("Bram strike Thug one_handed=yes", "4 4 4", "5 halved in one hand, rounded up, is 3"),
        ("Guard throw Thug", "4 4 4", "half of bulk 1, rounded down and at least 1, is 1"),
        ("Ines strike Thug", "4 4", "half of REF 4, rounded up, is 2"),
        ("Ines takes 1", "", "Hit 1 − Armour 2 = −1: at least 0, no wounds"),
        ("Ines takes 3 ap=5", "", "armour 2 less 5 counts as 0"),
    ],
)
def test_the_working_shows_each_halving_floor_and_layer(fight, line, dice, working):
    assert working in fight.do(line, dice=dice)


def test_the_log_speaks_of_kept_dice_in_words(fight):
    said = fight.do("Ines shoot Guard head")
    assert "lowest 2 of 3d6" in said and "3d6k" not in said


def test_the_samples_covering_fire_has_a_line_to_its_ground():
    table = Fight("tactical", sample=True).table
    (shooter,) = (sheet for sheet in table.everyone() if sheet.covering)
    assert table.space.line_of_fire(shooter.at, shooter.covering.at)


def test_the_working_shows_the_shortest_stride(fight):
    assert "Feet 15 − 4 penalties 20 = −5: at least 5 ft" in fight.do(
        "Ines prone", "Ines takes 4 legs", "Ines run"
    )
