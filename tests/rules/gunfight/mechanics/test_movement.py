"""The Move Pool on the grid, and overwatch."""

import pytest

from tests.rules.gunfight.yard import Yard
from tracker.core.dice.questions import Choice
from tracker.core.errors import Refusal


@pytest.fixture
def corridor(yard):
    """One square wide, so that there is no way round."""
    yard.do("grid 12x1")
    yard.place("A1", "L1")
    return yard


@pytest.fixture
def corner():
    """Bandit watches from H3 with both actions kept. Hale, at B1, is seen on reaching row 3."""
    yard = Yard()
    yard.place("B1", "H3", "C1 wall to=G2")
    yard.do("Bandit initiative 15", "Hale initiative 9", "start", "Bandit overwatch")
    return yard


def test_a_point_is_5_ft_and_the_pool_may_be_split_round_an_action(yard):
    yard.place("A1", "X12")
    assert "Warning" not in yard.do("Hale move C3", "Hale shoot Bandit", "Hale move G3", dice="1")
    assert (yard.pool("Hale"), yard.actions("Hale")) == (0, 1)
    assert "Move Pool has 0 left" in yard.do("Hale move H3")
    yard.do("next", "next")
    assert (yard.pool("Hale"), yard.actions("Hale")) == (6, 2)


@pytest.mark.parametrize(
    ("obstacle", "to", "points"),
    [("B1 waist", "C1", 2 + 1), ("B1 waist to=C1", "D1", 2 + 1), ("B1 head", "C1", 3 + 1)],
)
def test_a_vault_of_up_to_10_ft_costs_2_and_a_climb_3_and_then_they_step_down(corridor, obstacle, to, points):
    corridor.do(f"obstacle {obstacle}", f"Hale move {to}")
    assert (corridor.square("Hale"), corridor.pool("Hale")) == (to, 6 - points)


def test_one_vault_does_not_cover_15_ft(corridor):
    corridor.do("obstacle B1 waist to=D1", "Hale move E1")
    assert corridor.pool("Hale") == 6 - 2 - 2 - 1


def test_crawling_costs_3_a_square_and_cannot_cross_an_obstacle(corridor):
    corridor.do("obstacle C1 waist", "Hale prone", "Hale move B1")
    assert (corridor.pool("Hale"), corridor.actions("Hale")) == (3, 1)
    assert "Warning: Nothing open leads Hale there." in corridor.do("Hale move D1")


@pytest.mark.parametrize("line", ["obstacle B1 wall", "Bandit place B1"])
def test_a_wall_or_an_enemy_bars_the_way(corridor, line):
    assert "Nothing open" in corridor.do(line, "Hale move C1")


def test_a_friend_can_be_passed_but_not_stood_on(corridor):
    corridor.do("add Wren side=Crew", "Wren place B1")
    with pytest.raises(Refusal, match="Wren is already in B1"):
        corridor.do("Hale move B1")
    assert "Warning" not in corridor.do("Hale move C1")


def test_the_map_shades_exactly_where_the_pool_reaches(corridor):
    corridor.do("obstacle C1 waist to=D1", "obstacle F1 head")
    (shade,) = corridor.controller.rules.presenter.marks(corridor.table, None)
    assert {corridor.table.space.place_at(point) for point in shade.points} == {"B1", "C1", "D1", "E1"}


def test_the_pool_is_spent_without_a_map_too(yard):
    yard.do("no map", "Hale move 5 vaults=1 climbs=1")
    assert yard.pool("Hale") == 0
    assert "cannot vault or climb while prone" in yard.do("Hale prone", "Hale crawl 0 vaults=1")


def test_overwatch_ends_the_turn_and_lapses_at_the_next(corner):
    assert corner.actor == "Hale"
    assert "Bandit's overwatch ends" in corner.do("next")
    assert not corner["Bandit"].turn.overwatch


def test_overwatch_is_offered_at_the_step_that_comes_into_sight(corner):
    corner.do("Hale move B2")
    corner.begin("Hale move B5")
    (question,) = corner.questions
    assert isinstance(question, Choice)
    assert corner.square("Hale") == "B3"
    corner.reply("Shoot")
    corner.reply("Yes")
    assert (corner.square("Hale"), corner.loaded("Bandit"), corner["Bandit"].turn.overwatch) == ("B5", 11, 0)


def test_held_fire_is_kept_and_can_be_fired_later_out_of_turn(corner):
    corner.begin("Hale move B5")
    corner.reply("Let them pass")
    assert (corner.questions, corner.loaded("Bandit")) == ([], 12)
    assert "Warning" not in corner.do("Bandit shoot Hale", dice="1")
    assert "not Bandit's turn" in corner.do("Bandit shoot Hale", dice="1")


def test_someone_shot_down_on_the_way_falls_there(corner):
    corner.do("Hale takes 19 direct", "Hale move B5", dice="9 6 1 1")
    assert (corner.square("Hale"), corner["Hale"].health) == ("B3", 0)


@pytest.mark.parametrize(("before", "auto"), [((), True), (("Hale prone",), False)])
def test_full_auto_from_overwatch_needs_both_actions_kept(yard, before, auto):
    yard.do(*before, "Hale overwatch")
    yard.begin("Bandit walk 10")
    assert ("full auto" in [option.value for option in yard.questions[0].options]) is auto


@pytest.mark.parametrize(("hale", "bandit", "loaded"), [(5, 5, (29, 12)), (3, 5, (30, 11)), (4, 5, (29, 11))])
def test_at_a_corner_the_quicker_fires_and_the_slower_loses_the_shot(corner, hale, bandit, loaded):
    corner.do("Bandit dice real")
    corner.begin("Hale move B3")
    corner.reply("Corner duel: Hale is ready to fire")
    corner.reply(str(hale), str(bandit))
    while corner.questions:
        corner.reply("Shoot" if isinstance(corner.questions[0], Choice) else "1")
    assert (corner.loaded("Hale"), corner.loaded("Bandit")) == loaded
    assert (corner.actions("Hale"), corner["Bandit"].turn.overwatch) == (1, 0)


def test_on_a_tie_both_fire_though_the_first_shot_concusses_and_fells(corner):
    corner.do("Hale place B3", "Bandit takes 19 direct")
    corner.do("Hale duel Bandit", dice="4 5  5 3 1 3  7 5 4 1")
    assert (corner["Bandit"].health, corner["Hale"].health) == (0, 16)
