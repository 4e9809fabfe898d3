import pytest

from tests.fight import Fight
from tracker.control.play.session import PlaySession
from tracker.core.actions.conditions import GiveCondition
from tracker.core.actions.order import SetInitiative


@pytest.fixture
def fight():
    fight = Fight()
    for name in ("Ada", "Bo", "Cy"):
        fight.add(name)
    return fight


def session_of(fight, notices):
    return PlaySession(fight.controller, on_change=lambda: None, on_notice=notices.append)


def test_a_draft_is_done_for_all_who_are_marked_as_one_undo(fight):
    session = session_of(fight, [])
    session.select(fight["Ada"].id)
    session.mark(fight["Cy"].id)
    session.arm(GiveCondition, fight["Cy"].id)
    session.fill(name="Soaked")
    assert session.confirm()
    assert [c.name for c in fight.table.everyone() if c.has("Soaked")] == ["Ada", "Cy"]
    fight.controller.undo()
    assert not any(c.has("Soaked") for c in fight.table.everyone())


def test_a_value_that_an_action_does_not_accept_is_a_notice(fight):
    notices, before = [], fight.controller.campaign
    assert not session_of(fight, notices).do(SetInitiative, who=fight["Ada"].id, value=1000)
    assert notices[-1] == "Value should be less than or equal to 999."
    assert fight.controller.campaign is before
