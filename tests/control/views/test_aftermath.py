import pytest

from tests.fight import Fight
from tracker.control.views import aftermath


def section(fight, title):
    return dict(next(part for part in aftermath.sections(fight.table, []) if part.title == title).lines)


def test_a_critical_injury_is_named():
    fight = Fight("zones")
    fight.do("add Bo player", "add Raider", "start", "Bo critical")
    assert fight["Bo"].injuries[0].name in section(fight, "Hurt or dying")["Bo"]


def test_a_foe_who_is_down_but_alive_is_listed_and_can_be_searched():
    fight = Fight("squad")
    fight.do("add Bo player", "add Pirate", "Pirate takes 3")
    assert "Pirate" in section(fight, "Hurt or dying")
    assert "Pirate" in section(fight, "To loot")


def until_round_2(rules):
    fight = Fight(rules)
    fight.do("add Bo player", "add Raider")
    if rules != "squad":
        fight.do(*([] if rules == "gunfight" else ["zones 6x1"]), "Bo place 5,5", "Raider place 15,5")
    fight.do("start")
    while fight.table.clock.round < 2:
        fight.do("next")
    return fight


@pytest.mark.parametrize("rules", ["cinematic", "zones", "tactical", "gunfight"])
def test_a_round_counts_once_someone_has_acted_or_passed_in_it(rules):
    fight = until_round_2(rules)
    fight.do("note The dust settles")
    assert "After 1 round" in section(fight, "The fight")
    for line in ("next", "Bo shoot Raider", "Raider shoot Bo", "Raider takes 1", f"{fight.actor} move 30,5"):
        fight.do(line)
        assert "After 2 rounds" in section(fight, "The fight"), line
        fight.do("undo")


def test_looting_from_the_page_does_not_add_a_round():
    fight = Fight()
    fight.do("add Bo player", "add Raider", "Raider is Dead", "start", "next", "next", "next")
    fight.do("Bo loot Raider")
    assert fight.table.clock.round == 2 and "After 1 round" in section(fight, "The fight")


def test_a_turn_of_orders_counts_once_they_are_carried_out():
    assert "After 1 turn" in section(until_round_2("squad"), "The fight")


def test_a_fight_that_has_only_just_started_has_lasted_no_rounds():
    fight = Fight()
    fight.do("add Bo player", "add Raider", "start")
    assert "In the first round" in section(fight, "The fight")
