"""Order rows, and the list of what is coming up."""

from collections.abc import Sequence

from tracker.core.combat import turns
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Chip, Due, Mark, Row, Segment, Tone
from tracker.core.engine.hooks import Presenter
from tracker.core.state.model import Id
from tracker.core.text.wording import listed, signed
from tracker.rules.squad.actions import attacks as tasks
from tracker.rules.squad.mechanics import checks as rolls
from tracker.rules.squad.mechanics import damage as wounds
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.mechanics.hazards import GASSED
from tracker.rules.squad.model.combatant import DEAD, MORTALLY, Order, Person
from tracker.rules.squad.model.settings import Game
from tracker.rules.squad.orders import marks, secrecy

WOUND_TONES: tuple[Tone, ...] = ("good", "warn", "hurt", "bad", "bad")
_NAMES = {"terminal": "Use terminal", "pick up": "Pick up"}


def in_brief(order: Order) -> str:
    aim = order.item if order.kind == "pick up" else order.square
    return f"{_NAMES.get(order.kind, order.kind.capitalize())} {aim}".strip()


def particulars(table: Game, order: Order) -> str:
    if order.kind == "pick up":
        return f"From {order.square}" + f", dropping {order.leave}" * bool(order.leave)
    if order.kind == "wait":
        return "Stays put"
    there = squares.occupant(table, order.square)
    words = [f"{there.ref} is there now" if there else "Nobody is there now"] * (order.kind != "terminal")
    words += [f"gives {order.item}" if order.kind == "exchange" else order.item] * bool(order.item)
    words += [terminal.name] if (terminal := table.scene.terminals.get(order.square)) else []
    return " · ".join([*words, *["past the rules"] * bool(order.allowed)])


def order_chip(table: Game, sheet: Person) -> Chip:
    if sheet.order is None:
        return Chip("No order", tip="Without one, they wait.")
    if not secrecy.may_see(table, sheet):
        return Chip("Order sealed", "good", "Hidden until the turn is resolved.")
    return Chip(in_brief(sheet.order), marks.tone_of(sheet.order.kind), particulars(table, sheet.order))


def effect_of_wounds(table: Game, level: int) -> str:
    if level >= MORTALLY:
        return "crawls" if level == MORTALLY else ""
    penalty = wounds.penalty(table, level)
    return signed(penalty) if penalty else ""


def brief(sheet: Person) -> str:
    blows, shots = rolls.armour(sheet, "strike"), rolls.armour(sheet, "shoot")
    strength = f"STR {sheet.strength}" + f" + {blows}" * bool(blows)
    return f"{sheet.level} · {strength} · DEX {sheet.dexterity}" + f" + {shots}" * bool(shots)


def row(table: Game, sheet: Person) -> Row:
    tone, square = WOUND_TONES[sheet.wounds], squares.where(table, sheet)
    chips = [Chip(square or "Off the board", tip="Their square.")]
    chips += [order_chip(table, sheet)] * (table.clock.started or sheet.order is not None)
    if effect := effect_of_wounds(table, sheet.wounds):
        chips.append(Chip(effect, tone, sheet.level))
    chips += [Chip(sheet.side, tip="Their side.")] * (sheet.order is None)
    return Row(
        gauge=tuple(Segment(float(level < sheet.wounds), tone) for level in range(DEAD)),
        chips=tuple(chips),
        health=sheet.level,
        spent=sheet.order is not None or sheet.has(GASSED),
    )


def coming_up(table: Game) -> list[Due]:
    due = []
    for slot in table.encounter.order if table.clock.started else ():
        if standing := turns.standing(table, slot):
            given = sum(table.get(who).order is not None for who in standing)
            state = {"acting": "giving orders", "done": "orders sealed"}.get(slot.state, "still to order")
            state = "revealed" if secrecy.revealed(table) else state
            due.append(Due(f"{turns.slot_name(table, slot)}: {state}", f"{given} of {len(standing)}", -1))
    for square, terminal in table.scene.terminals.items():
        due.append(
            Due(f"{square} {terminal.name}", listed(terminal.used_by) or f"beat {terminal.difficulty}")
        )
    return due


class SquadPresenter(Presenter[Game]):
    def row(self, table: Game, who: Id) -> Row:
        return row(table, table.get(who))

    def brief(self, table: Game, who: Id) -> str:
        return brief(table.get(who))

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return tasks.weapon_options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        return coming_up(table)

    def marks(self, table: Game, selected: Id | None) -> Sequence[Mark]:
        return marks.marks(table, selected)
