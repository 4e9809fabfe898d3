"""The order and the clock. The turn is held by a slot's id, so the list can change under it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Any

from tracker.core.combat import conditions, fire, fog, gas
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed

INITIATIVE_HEADLINE = "Initiative"


def standing(table: AnyTable, slot: Slot) -> list[Id]:
    """The slot's members who are still in the fight."""
    return [who for who in slot.members if table.has(who) and not table.out(who)]


def nobody_can_act(table: AnyTable) -> bool:
    """Whether all whose turn it is are unable to use it."""
    slot = table.encounter.slot
    return slot is not None and all(table.rules.turns.cannot_act(table, who) for who in standing(table, slot))


def leader(table: AnyTable, slot: Slot) -> Id:
    """Who rolls for the slot."""
    return (standing(table, slot) or slot.members)[0]


def slot_name(table: AnyTable, slot: Slot) -> str:
    return table.rules.turns.group_of(table.get(slot.members[0])) or ref(slot.members[0])


def find_slot(table: AnyTable, key: Id) -> Slot:
    """The slot with this id. Given a member's id, their acting or delaying slot, else their first."""
    slots = [slot for slot in table.encounter.order if slot.id == key or key in slot.members]
    if not slots:
        raise Refusal(f"{ref(key) if table.has(key) else 'That combatant'} has no place in the order.")
    return min(slots, key=lambda slot: slot.state not in ("acting", "delaying"))


def update_slot(table: AnyTable, key: Id, **changes: Any) -> None:
    table.set(order=tuple(s.but(**changes) if s.id == key else s for s in table.encounter.order))


def _rank(table: AnyTable, slot: Slot) -> tuple[float, ...]:
    """Lower acts sooner."""
    if slot.initiative is None:
        return (float("inf"),)
    initiative = slot.initiative if table.rules.turns.low_first else -slot.initiative
    return (initiative, -table.rules.turns.tie_break(table, leader(table, slot)))


def seat(table: AnyTable, slots: Iterable[Slot]) -> None:
    """Put these slots where their initiative says, leaving the others as the GM arranged them."""
    placed = list(slots)
    keys = {slot.id for slot in placed}
    order = [slot for slot in table.encounter.order if slot.id not in keys]
    # Each goes before the first slower one. The slowest so far is sorted, however the order was dragged.
    slowest = list(accumulate((_rank(table, slot) for slot in order), max))
    for slot in placed:
        index = bisect_right(slowest, rank := _rank(table, slot))
        slowest.insert(index, rank)
        order.insert(index, slot)
    table.set(order=tuple(order))


def roll_for_slots(table: AnyTable, slots: Sequence[Slot], roll: Callable[[Id], Roll]) -> list[int]:
    """Initiative where each slot's leader makes one roll, asked for in one list."""
    results = table.roll_all(roll(leader(table, slot)) for slot in slots)
    for slot, rolled in zip(slots, results, strict=True):
        table.step(slot_name(table, slot), rolled.terms, about=rolled.roll.who)
    return [rolled.total for rolled in results]


def roll_blanks(table: AnyTable) -> list[Slot]:
    blanks = [slot for slot in table.encounter.order if slot.initiative is None and standing(table, slot)]
    if not blanks:
        return []
    if table.rules.turns.has_initiative:
        table.begin(INITIATIVE_HEADLINE, public=False)
    values = table.rules.turns.roll_initiative(table, blanks)
    rolled = [slot.but(initiative=value) for slot, value in zip(blanks, values, strict=True)]
    ranks = Counter(_rank(table, slot) for slot in rolled)
    tie_die = table.rules.turns.tie_die
    tied = [slot for slot in rolled if tie_die and ranks[_rank(table, slot)] > 1]
    asks = (Roll(None, f"{slot_name(table, s)}'s tie-break", tie_die, kind="initiative") for s in tied)
    dice = {slot.id: die.value for slot, die in zip(tied, table.roll_all(asks), strict=True)}
    if tied:
        table.step("Ties", text=", ".join(f"{slot_name(table, slot)} {dice[slot.id]}" for slot in tied))
    seat(table, sorted(rolled, key=lambda slot: -dice.get(slot.id, 0)))
    return rolled


def _wanted_slots(table: AnyTable) -> dict[Id, tuple[int, list[Id]]]:
    """The number and members of each slot that the order should have, by its id."""
    wanted: dict[Id, tuple[int, list[Id]]] = {}
    for combatant in table.everyone():
        if combatant.arrives is None:
            group = table.rules.turns.group_of(combatant)
            owner = f"group {group}" if group else combatant.id
            for number in range(table.rules.turns.turns_of(combatant)):
                _, members = wanted.setdefault(f"{owner}/{number}", (number, []))
                members.append(combatant.id)
    return wanted


def sync_slots(table: AnyTable) -> None:
    """Give everyone their slots. One who joins or leaves a group keeps the place and state that they had."""
    wanted = _wanted_slots(table)
    old = {slot.id: (slot.number, list(slot.members)) for slot in table.encounter.order}
    if wanted == old:
        return
    slots = {key: Slot(id=key, number=n, members=tuple(members)) for key, (n, members) in wanted.items()}
    fresh = {key: slot for key, slot in slots.items() if key not in old}
    order, current = [], table.clock.slot
    for slot in table.encounter.order:
        heirs = [
            k for k, new in fresh.items() if new.number == slot.number and new.members[0] in slot.members
        ]
        if slot.id in slots:
            order.append(slot.but(number=slots[slot.id].number, members=slots[slot.id].members))
        elif slot.id == current:
            current = heirs[0] if heirs else None
        order += [slot.but(id=key, members=fresh.pop(key).members) for key in heirs]
    table.set(order=(*order, *fresh.values()), clock=table.clock.but(slot=current))


def settle(table: AnyTable) -> None:
    """After any action: seat newcomers, move on if the actor has gone, and remember what is in sight."""
    _settle_order(table)
    fog.follow_changes(table)


def _settle_order(table: AnyTable) -> None:
    sync_slots(table)
    if not table.clock.started:
        return
    newcomers = {slot.id for slot in roll_blanks(table)}
    if table.encounter.slot is None:
        _hand_over(table)
        return
    order = table.encounter.order
    above = takewhile(lambda slot: slot.id != table.clock.slot, order if newcomers else ())
    if late := {s.id: s.but(state="done") for s in above if s.id in newcomers and s.state == "waiting"}:
        table.set(order=tuple(late.get(slot.id, slot) for slot in order))
    for slot in late.values():
        table.step(slot_name(table, slot), text=f"acts from the next {table.rules.turns.turn_word}")


def advance(table: AnyTable) -> None:
    """Start the fight, or end the current turn and begin the next one's."""
    slot = table.encounter.slot
    if slot is not None:
        _end_acting(table, slot)
    elif not table.clock.started:
        _begin_turn(table)
    elif not any(standing(table, other) for other in table.encounter.order):
        _end_turn(table)
        _begin_turn(table)
    _hand_over(table)


def delay(table: AnyTable, slot: Slot) -> None:
    update_slot(table, slot.id, state="delaying")
    _hand_over(table, just_delayed=slot.id)


def swap(table: AnyTable, one: Slot, other: Slot) -> None:
    """They trade initiative and places. If it was the first one's turn, the other acts at once."""
    gives_way = one.id == table.clock.slot
    waits = {"state": "waiting", "begun": True} if gives_way else {}
    traded = {
        one.id: other.but(initiative=one.initiative),
        other.id: one.but(initiative=other.initiative, **waits),
    }
    table.set(order=tuple(traded.get(slot.id, slot) for slot in table.encounter.order))
    if gives_way:
        give_turn(table, traded[one.id])
        if not standing(table, other):
            advance(table)


def give_turn(table: AnyTable, slot: Slot) -> None:
    """Let the slot act now. One that it interrupts carries on afterwards."""
    table.set(clock=table.clock.but(slot=slot.id))
    update_slot(table, slot.id, state="acting")
    if slot.state != "waiting" or slot.begun:
        return
    conditions.expire(table, lambda until: until.edge == "start" and until.anchor in slot.members)
    for who in standing(table, slot):
        table.rules.turns.begin_acting(table, who)
        fire.burn_where_standing(table, who)


def _end_acting(table: AnyTable, slot: Slot) -> None:
    for who in standing(table, slot):
        table.rules.turns.end_acting(table, who)
    conditions.expire(table, lambda until: until.edge == "end" and until.anchor in slot.members)
    update_slot(table, slot.id, state="done")


def _live(table: AnyTable, state: str = "") -> Iterator[Slot]:
    return (slot for slot in table.encounter.order if state in ("", slot.state) and standing(table, slot))


def _hand_over(table: AnyTable, just_delayed: Id | None = None) -> None:
    table.set(clock=table.clock.but(slot=None))
    while next(_live(table), None):
        slot = next(_live(table, "acting"), None) or next(_live(table, "waiting"), None)
        slot = slot or _last_call(table, [s for s in _live(table, "delaying") if s.id != just_delayed])
        if slot is None:
            _end_turn(table)
            _begin_turn(table)
            just_delayed = None
            continue
        give_turn(table, slot)
        if standing(table, slot):
            return
        _end_acting(table, slot)
        table.set(clock=table.clock.but(slot=None))


def _last_call(table: AnyTable, slots: list[Slot]) -> Slot | None:
    delaying = {slot.id: slot for slot in slots}
    if not delaying:
        return None
    options = [Option(key, f"{slot_name(table, slot)} acts now") for key, slot in delaying.items()]
    question = f"The {table.rules.turns.turn_word} is ending with a delayed action unused."
    return delaying.get(table.choose(None, question, [Option("", "Let it lapse"), *options]))


def _end_turn(table: AnyTable) -> None:
    if lapsed := [slot for slot in table.encounter.order if slot.state == "delaying"]:
        # A group's name would be shown to the players even if all its members were hidden.
        told = f"A delayed action lapses for {listed(ref(who) for slot in lapsed for who in slot.members)}"
        table.begin(f"A delayed action lapses for {listed(slot_name(table, s) for s in lapsed)}", told=told)
    table.rules.turns.end_turn(table)
    conditions.expire(table, lambda until: True)
    if table.clock.turn >= table.rules.turns.turns_per_round:
        table.rules.turns.end_round(table)
        fire.spread(table)


def _begin_turn(table: AnyTable) -> None:
    clock, rules = table.clock, table.rules.turns
    if not clock.started:
        table.encounter = table.encounter.with_setup_kept()
    new_round = not clock.started or clock.turn >= rules.turns_per_round
    this_round, turn = (clock.round + 1, 1) if new_round else (clock.round, clock.turn + 1)
    table.set(clock=clock.but(round=this_round, turn=turn, tick=clock.tick + 1, slot=None))
    again = {"initiative": None} if clock.started and rules.rerolls_initiative(table) else {}
    reset = {"state": "waiting", "begun": False, **again}
    table.set(order=tuple(slot.model_copy(update=reset) for slot in table.encounter.order))
    for combatant in table.everyone():
        if combatant.arrives is not None and combatant.arrives <= table.clock.round:
            table.update(combatant.id, arrives=None)
            table.begin(f"{combatant.ref} joins the fight")
    if clock.started:
        gas.drift(table)
    if new_round:
        rules.begin_round(table)
    rules.begin_turn(table)
    sync_slots(table)
    roll_blanks(table)
