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
