from random import Random

import pytest

from tests.control.phones.table import PhoneTable, phone_of, small_fight
from tests.control.views.test_players import with_a_secret_changed
from tests.fight import Fight
from tracker.control.phones.seats import Seats
from tracker.control.phones.view import Lobby
from tracker.core.dice.questions import Answer
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS
from tracker.web import pages

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


@pytest.fixture
def rolling():
    """Ada and Bo are both asked for initiative."""
    table = PhoneTable(small_fight("cinematic"), "Ada", "Bo")
    table.fight.begin("start")
    return table


@pytest.fixture
def adas_turn():
    table = PhoneTable(small_fight("cinematic"), "Ada", "Bo")
    table.fight.do("Ada initiative 40", "Bo initiative 30", "start")
    table.pick("Ada", verb="shoot", target=table.fight["Street punk 1"].id)
    return table


def test_several_answer_at_once_in_any_order(rolling):
    adas = rolling.view("Ada").ask
    assert [key.value for key in adas.keys] == [str(face) for face in range(1, 11)]
    rolling.answer("Bo", "2")
    assert rolling.view("Bo").ask is None
    rolling.send("Ada", "answer", ticket=adas.ticket, value="7")
    rolls = {
        rolling.fight.table.get(s.members[0]).name: s.initiative for s in rolling.fight.table.encounter.order
    }
    # REF 6 and the die.
    assert (rolls["Ada"], rolls["Bo"]) == (13, 8)


@pytest.mark.parametrize("value", ["47", "11", "-1", "=30", "hit", "later", "1 2"])
def test_an_answer_is_checked_against_its_dice(rolling, value):
    with pytest.raises(Refusal):
        rolling.answer("Ada", value)
    assert len(rolling.fight.questions) == 2


def test_the_controller_itself_refuses_47_on_a_d10(rolling):
    controller = rolling.fight.controller
    with pytest.raises(Refusal, match="A d10 cannot show 47"):
        controller.answer({next(iter(controller.pending.result.request)): Answer(faces=(47,))})


def test_nobody_answers_for_another(rolling):
    with pytest.raises(Refusal):
        rolling.send("Bo", "answer", ticket=rolling.view("Ada").ask.ticket, value="1")
    with pytest.raises(Refusal, match="no seat"):
        rolling.send("Stranger", "answer", ticket=rolling.view("Ada").ask.ticket, value="1")


@pytest.mark.parametrize("way", ["repeated", "back", "undone"])
def test_a_late_answer_never_lands_on_the_same_roll_asked_again(rolling, way):
    ticket, controller = rolling.view("Ada").ask.ticket, rolling.fight.controller
    rolling.answer("Ada", "3")
    if way == "back":
        controller.back()
    elif way == "undone":
        controller.undo()
        rolling.fight.begin("start")
    before = controller.pending
    with pytest.raises(Refusal, match="too late"):
        rolling.send("Ada", "answer", ticket=ticket, value="9")
    assert controller.pending is before


def test_a_proposal_waits_for_the_gm(adas_turn):
    table, before = adas_turn, adas_turn.fight.controller.campaign
    table.act("Ada", "send")
    assert table.view("Ada").proposed == "Shoot · Street punk 1 · Medium pistol"
    assert table.fight.controller.campaign is before and not table.fight.questions
    table.session.accept_proposal()
    assert table.view("Ada").ask.title == "To hit" and table.view("Bo").ask is None


def test_a_proposal_that_is_declined_says_so(adas_turn):
    adas_turn.act("Ada", "send")
    adas_turn.session.decline_proposal()
    assert "said no" in adas_turn.view("Ada").notice and not adas_turn.view("Ada").proposed


def test_trust_covers_usual_actions_only(adas_turn):
    adas_turn.seats.trust(True)
    adas_turn.act("Ada", "send")
    assert adas_turn.view("Ada").ask
    adas_turn.fight.controller.cancel()
    adas_turn.pick("Ada", verb="dodge")
    adas_turn.act("Ada", "send")
    assert adas_turn.view("Ada").proposed


def test_a_phone_cannot_set_what_is_the_gms_or_aim_at_the_hidden(adas_turn):
    adas_turn.fight.edit("Street punk 2", hidden=True)
    hidden = adas_turn.fight["Street punk 2"].id
    for picks in (
        {"target": hidden},
        {"band": "Point blank"},
        {"verb": "edit"},
        {"who": adas_turn.fight["Bo"].id},
    ):
        with pytest.raises(Refusal):
            adas_turn.pick("Ada", **picks)


def test_a_repeated_end_of_turn_does_not_end_the_next(adas_turn):
    ticket = adas_turn.view("Ada").act.ticket
    adas_turn.act("Ada", "end turn")
    for name in ("Ada", "Bo"):
        with pytest.raises(Refusal, match="too late"):
            adas_turn.send(name, "end turn", ticket=ticket)
    assert adas_turn.fight.actor == "Bo" and adas_turn.view("Ada").act is None


def test_the_gm_lets_a_phone_in_and_puts_it_out():
    table = PhoneTable(small_fight("zones"))
    table.seats.arrive(phone_of("Ada"))
    assert [seat.label for seat in table.view("Ada").seats] == ["Ada", "Bo"]
    with pytest.raises(Refusal):
        table.send("Ada", "sit", value=table.fight["Raider 1"].id)
    table.send("Ada", "sit", value=table.fight["Ada"].id)
    assert isinstance(table.view("Ada"), Lobby)
    table.seats.let_in(phone_of("Ada"))
    assert table.view("Ada").name == "Ada" and Seats("test").seat_of(phone_of("Ada"))
    table.seats.put_out(phone_of("Ada"))
    assert table.view("Ada").refused and not Seats("test").seat_of(phone_of("Ada"))


def test_a_squad_gives_its_orders_behind_the_curtain_and_the_other_side_reads_nothing():
    fight = small_fight("squad", ("Ada", "Bo", "Cy"))
    fight.edit("Pirate 1", player=True)
    table = PhoneTable(fight, "Ada", "Bo", "Pirate 1")
    fight.do("start")
    theirs = pages.event(table.view("Pirate 1"))
    assert [key.label for key in table.view("Ada").act.fields[0].keys] == ["Ada", "Cy"]
    for name in ("Ada", "Ada", "Bo"):
        assert (table.view("Ada").end_turn, table.session.proposals.first) == (None, None)
        table.pick(name, verb="wait")
        table.act(name, "send")
    assert dict(table.view("Bo").secrets) == {"Ada": "Wait", "Bo": "Wait", "Cy": "Wait"}
    assert pages.event(table.view("Pirate 1")) == theirs and table.session.seals.covered
    table.act("Ada", "end turn")
    assert table.view("Pirate 1").act and not table.view("Pirate 1").secrets


@every_rule_set
@pytest.mark.parametrize("seed", range(3))
def test_changing_a_secret_changes_no_byte_sent_to_a_seat(rules, seed):
    fight, random = Fight(rules, sample=True, seed=seed), Random(seed)
    foe = next(c for c in reversed(fight.table.fighting()) if not c.player and not c.aboard and c.at)
    fight.edit(foe.name, hidden=True)
    table = PhoneTable(fight, *(c.name for c in fight.table.everyone() if c.player))
    controller, turns_seen = fight.controller, 0
    for _ in range(14):
        for phone, view in table.players.views().items():
            if view.act and (verbs := next(each for each in view.act.fields if each.name == "verb").keys):
                turns_seen += 1
                table.pick(fight.table.get(table.seats.seat_of(phone)).name, verb=random.choice(verbs).value)
        real, sent = controller.campaign, [*map(pages.event, table.players.views().values())]
        controller.campaign = with_a_secret_changed(controller.table, random).result()
        assert [*map(pages.event, table.players.views().values())] == sent
        controller.campaign = real
        fight.do("play" if controller.table.clock.started else "start")
        table.session.seals.lift_curtain()
    assert turns_seen


@every_rule_set
def test_any_tap_on_offer_is_played_or_refused(rules):
    table, random = PhoneTable(small_fight(rules), "Ada", "Bo"), Random(rules)
    controller = table.fight.controller
    table.fight.begin("start")
    for _ in range(250):
        name = random.choice(("Ada", "Bo"))
        view = table.view(name)
        pages.event(view)
        try:
            tap(table, name, view, random)
        except Refusal as refusal:
            assert "⟦" not in str(refusal)
        if table.session.proposals.first:
            table.session.accept_proposal()
            table.session.disarm()
        views = table.players.views().values()
        if controller.pending and not any(each.ask for each in views):
            controller.answer(dict.fromkeys(controller.pending.result.request, Answer()))
        elif not (controller.pending or any(each.act for each in views)):
            table.fight.begin("next")
    assert table.fight.table.clock.tick > 2


def tap(table, name, view, random):
    if view.ask:
        table.answer(name, random.choice(view.ask.keys).value if view.ask.pad in ("keys", "choice") else "")
    elif view.act and view.end_turn and random.random() < 0.15:
        table.act(name, "end turn")
    elif view.act and view.act.words and random.random() < 0.6:
        table.act(name, "send")
    elif view.act:
        field = random.choice(view.act.fields[-3:])
        keys = (*field.keys, *(view.act.more[:: random.randint(2, 9)] if field.name == "verb" else ()))
        if field.kind == "spot":
            table.act(name, "point", spot=(random.uniform(-2, 20), random.uniform(-2, 12)))
        else:
            table.pick(name, **{field.name: random.choice(keys).value if keys else "3"})


def test_a_turn_that_has_passed_to_someone_unseen_is_no_longer_called_yours():
    table = PhoneTable(small_fight("cinematic", names=("Ada",), foes=1), "Ada")
    table.fight.do("Street punk hide", "Ada initiative 40", "start")
    assert table.view("Ada").status == "Your turn"
    table.fight.do("next")
    assert table.view("Ada").status == "Waiting"
