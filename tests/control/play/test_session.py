import pytest

from tests.fight import Fight
from tracker.control.play.session import PlaySession
from tracker.core.actions.conditions import GiveCondition
from tracker.core.actions.order import SetInitiative
from tracker.core.actions.together import for_each
from tracker.core.dice.questions import Answer
from tracker.core.state.model import Call
from tracker.core.tactics.actions import Play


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


@pytest.mark.parametrize("suggested", [False, True], ids=["all attack", "suggested turn"])
def test_while_a_group_attacks_the_one_who_is_shooting_is_the_actor(suggested):
    fight = Fight()
    fight.do("add 3 Ganger", "zones 1x1")
    fight.add("Mara", player=True, side="Crew")
    gangers = [fight[f"Ganger {number}"].id for number in (1, 2, 3)]
    for number in (1, 2, 3):
        fight.edit(f"Ganger {number}", group="Gang")
    fight.do("place everyone", "Ganger 1 initiative 90", "Mara initiative 1", "start")
    session, shooters = session_of(fight, []), []
    if suggested:
        session.submit(Play(who=gangers[0]))
    else:
        session.submit(for_each(Call(verb="shoot", values={"target": fight["Mara"].id}), gangers))
    while fight.controller.pending:
        assert session.target == fight["Mara"].id
        shooters.append(session.actor)
        fight.controller.answer(dict.fromkeys(fight.controller.request, Answer(total=99)))
    assert list(dict.fromkeys(shooters)) == gangers


def test_a_new_turn_shows_the_floor_of_whoever_acts(fight):
    fight.do("zones 1x1", "place everyone", "floor Roof height=3", "Ada initiative 90")
    session = session_of(fight, [])
    session.select(fight["Ada"].id)
    session.show_floor(3)
    assert session.floor.name == "Roof"
    fight.do("start")
    assert (session.actor, session.floor.height) == (fight["Ada"].id, 0)
