"""What the window shows while it asks whether to go past a rule."""

import pytest

from tests.fight import Fight


def typed(gm, line):
    gm.key("/")
    gm.type(line)
    gm.activate()


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("zones", ("Bo takes 2", "Raider is Dying")),
        ("cinematic", ("Bo takes 6 torso", "Bo care medic")),
    ],
)
def test_nobody_heals_until_the_gm_goes_ahead_with_a_wait(gm, rules, lines):
    fight = Fight(rules)
    fight.do("add Bo player", "add Raider", *lines)
    if rules == "cinematic":
        fight.edit("Raider", wounds=13)
    gm.play(fight.controller.campaign)
    before = gm.table.encounter
    typed(gm, "wait 9 days")
    assert gm.prompt.title.text() == "Go ahead anyway?"
    assert gm.table.encounter == before
    gm.click("Go ahead")
    assert gm.table.rules.tactics.harm(gm.table, gm["Bo"].id) == 0


def test_a_token_stays_put_until_the_gm_goes_ahead_with_too_long_a_move(gm):
    fight = Fight()
    fight.do("zones 9x1", "add Ann", "Ann place 1,4", "start")
    gm.play(fight.controller.campaign)
    typed(gm, "Ann move 60,4")
    assert gm.prompt.title.text() == "Go ahead anyway?" and gm["Ann"].at == (1, 4)
    gm.click("Go ahead")
    assert gm["Ann"].at == (60, 4)
