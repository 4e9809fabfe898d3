"""Order rows, and the list of what is coming up."""

from tracker.core.combat import turns
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Chip, Due, Mark, Reading, Row, Segment, Tone
from tracker.core.engine.hooks import Presenter
from tracker.core.state.model import Id
from tracker.core.text.wording import listed, signed
from tracker.rules.squad.mechanics import checks, damage, squares
from tracker.rules.squad.model.combatant import DEAD, MORTALLY, Order, Person
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import marks, secrecy

WOUND_TONES: tuple[Tone, ...] = ("good", "warn", "hurt", "bad", "bad")


def particulars(table: Game, order: Order) -> str:
    if order.kind == "pick up":
        return f"From {order.square}, dropping {order.leave}" if order.leave else f"From {order.square}"
    if order.kind == "wait":
        return "Stays put"
    words, there = [], squares.occupant(table, order.square)
    if order.kind != "terminal":
        words.append(f"{there.ref} is there now" if there else "Nobody is there now")
    if order.item:
        words.append(f"gives {order.item}" if order.kind == "exchange" else order.item)
    if terminal := table.scene.terminals.get(order.square):
        words.append(terminal.name)
    if order.allowed:
        words.append("past the rules")
    return " · ".join(words)


def order_chip(table: Game, sheet: Person) -> Chip:
    if sheet.order is None:
        return Chip("No order", tip="Without one, they wait.")
    if not secrecy.may_see(table, sheet):
        return Chip("Order sealed", "good", "Hidden until the turn is resolved.")
    return Chip(sheet.order.in_brief, marks.tone_of(sheet.order.kind), particulars(table, sheet.order))


def effect_of_wounds(table: Game, level: int) -> str:
    if level >= MORTALLY:
        return "crawls" if level == MORTALLY else ""
    penalty = damage.penalty(table, level)
    return signed(penalty) if penalty else ""


class SquadPresenter(Presenter[Game]):
    def row(self, table: Game, who: Id) -> Row:
        sheet = table.get(who)
        tone, square = WOUND_TONES[sheet.wounds], squares.where(table, sheet)
        chips = [Chip(square or "Off the board", tip="Their square.")]
        if table.clock.started or sheet.order:
            chips.append(order_chip(table, sheet))
        effect = effect_of_wounds(table, sheet.wounds)
        return Row(
            gauge=tuple(Segment(float(level < sheet.wounds), tone) for level in range(DEAD)),
            chips=tuple(chips),
            health=sheet.level,
            wound=Chip(effect, tone, sheet.level) if effect else None,
            spent=sheet.order is not None or sheet.has(GASSED),
            minor=() if sheet.order else (Chip(sheet.side, tip="Their side."),),
        )

    def brief(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        if secrecy.sheets_closed(table):
            return sheet.level
        stats = {"strike": f"STR {sheet.strength}", "shoot": f"DEX {sheet.dexterity}"}
        words = [sheet.level]
        for kind, stat in stats.items():
            armour = checks.armour(sheet, kind)
            words.append(f"{stat} + {armour}" if armour else stat)
        return " · ".join(words)

    def readings(self, table: Game, sheet: Person) -> list[Reading]:
        return [Reading("wounds", "Wounds", f"{sheet.wounds} ({sheet.level})" if sheet.wounds else "0")]

    def coming_up(self, table: Game) -> list[Due]:
        due = []
        for slot in table.encounter.order:
            if table.clock.started and (standing := turns.standing(table, slot)):
                given = sum(table.get(who).order is not None for who in standing)
                state = {"acting": "giving orders", "done": "orders sealed"}.get(slot.state, "still to order")
                state = "revealed" if secrecy.revealed(table) else state
                due.append(Due(f"{turns.slot_name(table, slot)}: {state}", f"{given} of {len(standing)}", -1))
        for square, terminal in table.scene.terminals.items():
            due.append(
                Due(f"{square} {terminal.name}", listed(terminal.used_by) or f"beat {terminal.difficulty}")
            )
        return due

    def weapons(self, table: Game, who: Id) -> list[Option]:
        if secrecy.closed(table, who):
            return []
        names = dict.fromkeys(item.name for item in table.get(who).items if item.is_weapon)
        return [Option(name, name) for name in names]

    def marks(self, table: Game, selected: Id | None) -> list[Mark]:
        return marks.marks(table, selected)
