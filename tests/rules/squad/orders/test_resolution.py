"""Orders are secret until the turn is resolved, and it never matters which was entered first."""

import contextlib
from collections import Counter, deque

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.squad.deck import ITEMS, Deck
from tracker.control.play.controller import Controller
from tracker.control.views.players import Showing, players_view
from tracker.core.combat import overview
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.model import Call

CORNER = [column + row for column in "ABC" for row in "123"]
VERBS = ("move", "move", "jump", "strike", "shoot", "heal", "use terminal", "exchange", "pick up")
LOADS = (("Pistol", "Medic's kit"), ("Jump armour", "Knife"), ("Machine gun", "Technician's kit"))
sheets = st.tuples(st.integers(2, 3), st.integers(0, 4), st.sampled_from(LOADS))
orders = st.tuples(st.sampled_from(VERBS), st.sampled_from(CORNER))


def crowded():
    deck = Deck()
    deck.do("add Eve side=Red", "add Fay side=Blue", "obstacle C3 low", "terminal B2 4")
    return deck.controller


def call_for(table, who, verb, square):
    values = {"who": who, "to" if verb in ("move", "jump") else "at": list(table.space.centre(square))}
    if verb == "pick up":
        bodies = [c for c in table.everyone() if c.wounds == 4] or table.everyone()
        values = {"who": who, "item": f"{bodies[0].items[0].name}|{bodies[0].id}"}
    elif verb == "exchange":
        values["item"] = table.get(who).items[0].name
    return Call(verb=verb, values=values)


def items_in(encounter):
    holdings = [*(c.items for c in encounter.combatants.values()), *encounter.scene.floor.values()]
    return Counter(item.name for items in holdings for item in items)


@settings(max_examples=150)
@given(
    st.permutations(CORNER[:-1]),
    st.lists(st.tuples(sheets, orders), min_size=6, max_size=6),
    st.permutations(range(6)),
    st.lists(st.integers(1, 6), max_size=12),
)
def test_the_order_of_entering_orders_never_changes_the_outcome(squares, people, shuffled, dice):
    base = crowded()
    table = Table(base.rules, base.campaign)
    for sheet, square, ((strength, wounds, load), _) in zip(table.everyone(), squares, people, strict=False):
        at, items = table.space.centre(square), [ITEMS[name] for name in load]
        table.update(sheet.id, at=at, strength=strength, wounds=wounds, items=items)
    calls = [call_for(table, c.id, *order) for c, (_, order) in zip(table.everyone(), people, strict=True)]
    ends = []
    for sequence in (range(6), shuffled):
        controller = Controller(table.result())
        for index in sequence:
            with contextlib.suppress(Refusal):
                controller.submit(calls[index], deque())
        controller.submit(Call(verb="resolve"), deque(dice))
        ends.append(controller.campaign.encounter)
    assert ends[0] == ends[1]
    standing = [c.at for c in ends[0].combatants.values() if c.wounds < 4]
    assert len(set(standing)) == len(standing)
    assert table.space.centre("C3") not in standing
    assert items_in(ends[0]) == items_in(table.encounter)
    assert all(c.has_room_for(c.items) for c in ends[0].combatants.values())


def on_the_laptop(deck):
    table = deck.table
    shown = [(overview.row(table, c.id), table.rules.presenter.marks(table, c.id)) for c in table.everyone()]
    return shown, overview.coming_up(table), deck.log, [step.label for step in deck.controller.history.done]


def test_whatever_one_side_ordered_the_other_sees_the_same():
    seen = []
    for order in ("Ada wait", "Ada shoot Cy", "Ada shoot J10", "Ada move C2", "Ada strike B3"):
        deck = Deck()
        deck.do(order, "next")
        seen.append(on_the_laptop(deck))
    assert seen[1:] == seen[:-1]


def test_a_side_sees_its_own_orders_and_a_house_rule_shows_them_all():
    for open_orders, later in ((False, "Order sealed"), (True, "Shoot B5")):
        deck = Deck(open_orders=open_orders)
        deck.do("Ada shoot Cy")
        assert "Shoot B5" in repr(on_the_laptop(deck))
        deck.do("next")
        assert later in [chip.text for chip in overview.row(deck.table, deck["Ada"].id).chips]


def test_the_players_screen_shows_no_order_until_the_turn_is_resolved():
    deck = Deck(open_orders=True)

    def view():
        return players_view(deck.table, [], Showing())

    for orders in (("Ada shoot Cy", "Bo move A3"), ("Cy move B6", "Dee strike J9")):
        before = view()
        deck.do(*orders)
        assert view() == before
        assert not before.scenery.marks
        deck.do("next")
    assert len(view().scenery.marks) == 4


def test_a_hidden_characters_arrow_stays_off_the_players_screen(deck):
    deck.turn("Cy hide", "Cy move B6")
    assert not players_view(deck.table, [], Showing()).scenery.marks
