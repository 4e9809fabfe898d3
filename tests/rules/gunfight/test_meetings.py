"""Where two rules meet: obstacles, overwatch, barriers, the downed, and one total for a burst."""

import pytest

from tests.rules.gunfight.yard import Yard
from tracker.control.commands import parser
from tracker.control.play.odds import Odds
from tracker.core.errors import Refusal


def labels(yard):
    return [yard.table.encounter.named(option.label) for option in yard.questions[0].options]


def summary(yard, line):
    return parser.parse(yard.table, line).preview(yard.table).summary


def watched(bandit="H3", *obstacles):
    """Bandit is on overwatch, and it is Hale's turn at B1."""
    yard = Yard()
    yard.place("B1", bandit, *obstacles)
    yard.do("Bandit initiative 15", "Hale initiative 9", "start", "Bandit overwatch")
    return yard


@pytest.mark.parametrize("stages", [["D2"], ["C2", "D2"]])
def test_an_obstacle_is_climbed_once_however_it_is_crossed(yard, stages):
    yard.place("B2", "X12", "C1 stack to=D4")
    yard.do(*(f"Hale move {square}" for square in stages))
    assert yard.pool("Hale") == 6 - 3 - 1


@pytest.mark.parametrize("stages", [["D1"], ["C1", "D1"]])
def test_one_vault_covers_ten_feet_also_in_stages(yard, stages):
    yard.do("grid 12x1")
    yard.place("B1", "L1", "C1 waist to=D1")
    yard.do(*(f"Hale move {square}" for square in stages))
    assert yard.pool("Hale") == 6 - 2


@pytest.mark.parametrize(("beyond", "seen"), [("stack", True), ("wall", False)])
def test_from_the_top_of_a_stack_only_a_wall_blocks_sight(yard, beyond, seen):
    yard.place("B2", "J2", "C1 stack to=D4", f"F2 {beyond}")
    yard.do("Hale move C2")
    assert ("no line of sight" not in yard.do("Hale shoot Bandit", dice="1")) is seen


def test_climbing_onto_a_stack_comes_into_overwatch():
    yard = watched("J1", "C1 stack to=D4")
    yard.begin("Hale move C1")
    assert labels(yard)[0].startswith("Shoot")


def test_an_overwatch_shot_with_no_map_asks_the_range(yard):
    yard.do("no map", "Bandit prone", "Hale overwatch")
    yard.begin("Bandit crawl 5")
    yard.reply("Shoot")
    yard.reply("70")
    assert ("Prone", -5) in yard.questions[0].terms


def test_an_overwatch_shot_shows_its_odds_and_takes_modifiers():
    """Dexterity 4 and skill 1 need 7 or more against Visibility 12."""
    yard = watched("H3", "C1 wall to=G2")
    yard.begin("Hale move B3")
    assert labels(yard)[0] == "Shoot: +5 against 12, hits 40%"
    yard.reply("Modifiers")
    yard.reply(", ".join(["Dexterity +4", "Pistols +1", "Poor light −2"]))
    yard.reply("1")
    assert labels(yard)[0] == "Shoot: +4 against 12, hits 30%"


def test_a_duel_shot_shows_its_odds():
    yard = watched("H3", "C1 wall to=G2")
    yard.do("Hale place B3", "Bandit dice real")
    yard.begin("Hale duel Bandit")
    yard.reply("1", "10")
    assert labels(yard) == ["Shoot: +5 against 12, hits 40%", "Modifiers"]


def test_a_mover_who_is_shot_at_may_stop_and_keeps_the_unspent_points():
    yard = watched("H3", "C1 wall to=G2")
    yard.do("Bandit dice real")
    yard.begin("Hale move B6")
    for answer in ("Shoot", "1", "No"):
        yard.reply(answer)
    assert (yard.square("Hale"), yard.pool("Hale")) == ("B3", 4)


def test_holding_fire_is_logged_and_asked_again_a_square_later():
    yard = watched("H3", "C1 wall to=G2")
    yard.begin("Hale move B5")
    yard.reply("Hold fire")
    assert (yard.square("Hale"), labels(yard)[0].startswith("Shoot")) == ("B4", True)
    yard.reply("Let them pass")
    assert (yard.square("Hale"), yard.questions) == ("B5", [])
    assert "Bandit holds fire on Hale" in yard.log


@pytest.mark.parametrize(
    ("hale", "penalty", "words"), [("B2", -2, "cover counts"), ("L2", None, "cover does not count")]
)
def test_a_barrier_counts_only_if_the_shot_crosses_it(yard, hale, penalty, words):
    yard.place(hale, "G2", "F1 waist to=F3")
    assert yard.terms("Hale shoot Bandit").get("Target half hidden") == penalty
    assert summary(yard, "Hale shoot Bandit").endswith(words)


def test_prone_behind_a_barrier_is_out_of_sight_and_never_easier_to_hit(yard):
    yard.place("B2", "G2", "F1 waist to=F3")
    standing = yard.terms("Hale shoot Bandit")
    yard.do("Bandit take cover")
    assert yard.terms("Hale shoot Bandit") == standing
    assert "prone behind a barrier" in yard.do("Hale shoot Bandit", dice="1")


def test_taking_cover_in_the_open_says_what_is_missing(yard):
    with pytest.raises(Refusal, match="not beside a waist-high barrier"):
        yard.do("Bandit take cover")


def test_standing_up_behind_a_barrier_comes_into_overwatch():
    yard = watched("H1", "C1 waist to=C3")
    yard.do("Hale prone")
    yard.begin("Hale stand")
    assert labels(yard)[0].startswith("Shoot")


def test_a_downed_player_is_asked_for_one_death_roll_as_their_turn_comes(yard):
    yard.do("next", "Hale takes 20 direct")
    yard.begin("next")
    assert [(q.who, q.purpose) for q in yard.questions] == [(yard["Hale"].id, "a Death Roll")]
    yard.reply("6")
    assert (yard.actor, yard.questions, yard.injuries("Hale")) == ("Bandit", [], {})


def test_three_failed_death_rolls_kill(yard):
    """Fortitude 4 and a 5 fall short of DV 10."""
    yard.do("next", "Hale takes 20 direct")
    yard.do("next", "next", dice="5 5")
    assert yard.table.out(yard["Hale"].id) == "Down"
    yard.do("next", dice="5")
    assert yard.table.out(yard["Hale"].id) == "Dead"


def test_healing_clears_failed_and_owed_death_rolls(yard):
    yard.do("next", "Hale takes 20 direct", "next", dice="1")
    yard.begin("next")
    yard.reply("later")
    yard.do("Hale heals 1")
    assert (yard.injuries("Hale"), yard["Hale"].owed) == ({}, ())


def test_someone_asleep_cannot_act(yard):
    yard.do("Hale is Asleep")
    assert yard.table.rules.turns.cannot_act(yard.table, yard["Hale"].id) == "asleep"


@pytest.mark.parametrize("place", [("B2", "G2"), ("B2", "C2")], ids=["far", "wall"])
def test_surgery_out_of_reach_warns(yard, place):
    yard.place(*place)
    board = yard.table.board.but(walls=[{"a": (10, 0), "b": (10, 60)}])
    yard.controller.change(
        "a wall", yard.controller.campaign.with_encounter(yard.table.encounter.but(board=board))
    )
    assert "Warning" in yard.do("Bandit injury Fracture", "Hale surgery Bandit")


@pytest.mark.parametrize(
    ("hit", "typed", "lost"), [("8", ["=9"], 9), ("=20", ["=9"], 18), ("8", ["=4", "3", "=1"], 8)]
)
def test_one_total_stands_for_all_the_bullets_unless_the_others_are_typed(yard, hit, typed, lost):
    yard.edit("Bandit", armour=[])
    yard.begin("Hale burst Bandit")
    yard.reply(hit)
    assert [question.row for question in yard.questions] == ["Bullet 1", "Bullet 2", "Bullet 3"]
    yard.reply(*typed)
    yard.reply("3")
    assert yard["Bandit"].damage == lost


def estimates(yard, line):
    odds = Odds(yard.controller.rules, yard.controller.campaign, parser.parse(yard.table, line))
    seen = {}
    while len(seen) < 3:
        odds.work(0.001)
        if estimate := odds.estimate():
            seen[estimate.trials] = estimate
    return list(seen.values())


def test_a_grenades_odds_are_of_the_throw_do_not_wander_and_count_friends_apart(yard):
    """Strength 4 needs a 6 against 15 less Dexterity 5."""
    yard.give("Hale", "Frag grenade")
    yard.place("A2", "X12")
    yard.do("add Wren side=Crew", "Wren place G2")
    for estimate in estimates(yard, "Hale throw frag G2"):
        assert (estimate.hit, estimate.wound) == (0.5, 0) and estimate.friends >= 0.5


def test_the_odds_of_a_shot_do_not_wander_for_a_switch_of_weapons(yard):
    """Dexterity 9 and no skill need a 3, beyond the range at which Hale is proficient."""
    yard.give("Hale", "Pistol")
    yard.edit("Hale", dexterity=9, skills={}, proficient=[])
    assert {estimate.hit for estimate in estimates(yard, "Hale shoot Bandit weapon=Pistol")} == {0.8}


def test_a_blasts_headline_is_short_however_many_it_catches(yard):
    yard.give("Hale", "Frag grenade")
    yard.do("no map", *(f"add Mook{letter}" for letter in "ABC"), "MookA takes 15 direct")
    said = yard.do("Hale throw frag inside=Bandit,MookA,MookB,MookC", dice="9 2 3 4")
    assert said.splitlines()[0] == "Hale throws the Frag grenade: 9 damage to 4 units, MookA down"
