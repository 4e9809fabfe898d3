"""A character's sheet."""

from tracker.core.text.wording import count, signed
from tracker.rules.squad import display
from tracker.rules.squad.mechanics import checks, squares
from tracker.rules.squad.model.combatant import DEAD, LEVELS, Person
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.gear import Item, stowed
from tracker.rules.squad.model.table import Game, range_of
from tracker.rules.squad.orders import marks, secrecy
from tracker.rules.squad.orders.giving import Withdraw
from tracker.ui.panels.sheet.panel import HitField
from tracker.ui.panels.sheet.rule_set_ui import SheetView
from tracker.ui.rules.squad.widgets import Ladder, OrderCard, OrderText, SlotList, WoundLadder
from tracker.ui.session import Session
from tracker.ui.widgets.basics import Line, column, heading, row
from tracker.ui.widgets.sheet_widgets import Card, Tiles, number_tile

_STATS = {
    "strength": "For melee, against melee, and for contested squares.",
    "dexterity": "For shooting, and against shots.",
    "intelligence": "For healing and terminals.",
}
_KITS = {"medic's kit": "lets them heal", "technician's kit": "lets them use terminals"}


def _card(table: Game, sheet: Person) -> OrderText:
    if reason := table.out(sheet.id):
        return OrderText(
            reason, "Their items can be picked up." if sheet.wounds == DEAD else "Out of the fight.", "plain"
        )
    if sheet.order is None:
        if sheet.has(GASSED):
            return OrderText("No order", "They lose this one to gas.", "gas")
        return OrderText("No order", "Without one, they wait.", "plain")
    if not secrecy.may_see(table, sheet):
        return OrderText("Order sealed", "Hidden until the turn is resolved.", "good")
    detail = table.encounter.named(display.particulars(table, sheet.order))
    return OrderText(sheet.order.in_brief, detail, marks.tone_of(sheet.order.kind), can_withdraw=True)


def _detail(table: Game, item: Item) -> str:
    words: list[str] = [item.weight]
    if item.is_weapon:
        words += [f"range {range_of(table, item)}" if item.use == "ranged weapon" else "melee"]
        words += [count(item.wounds, "wound"), f"pierces {item.pierce}" if item.pierce else ""]
    elif item.use in _KITS:
        words.append(_KITS[item.use])
    elif item.use != "other":
        if item.use == "jump armour":
            words.append(f"jumps {range_of(table, item)}")
        bonuses = (("blows", item.against_blows), ("shots", item.against_shots))
        words += [f"{what} {signed(bonus)}" for what, bonus in bonuses if bonus]
    return " · ".join(filter(None, words))


def _slot_card(table: Game, slot: str, item: Item | None, chosen: str | None) -> Card:
    if item is None:
        return Card("", "", "", "Empty. Click to add an item.", label=slot)
    detail = _detail(table, item)
    return Card(item.name, item.name, detail, f"{item.name}: {detail}", item.name == chosen, label=slot)


class CharacterSheet(SheetView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles = Tiles(self.set_value)
        self.standing, self.defence = Line(12, "plain", right=True), Line(12, "plain")
        self.order = OrderCard(lambda: session.do(Withdraw, who=self.who))
        self.level = Line(12, bold=True, right=True)
        self.wounds = WoundLadder(lambda level: self.change(wounds=level))
        self.hit = HitField(self, "1", "The number of wounds.")
        self.slots = SlotList("Slots", self._use)
        parts = (
            column(self.tiles, self.defence, gap=3),
            column(row(heading("Order"), self.standing), self.order, gap=3),
            column(row(heading("Wounds"), self.level), self.wounds, gap=3),
            self.hit.labelled(),
            column(heading("Slots"), self.slots, gap=3),
            heading("Conditions"),
        )
        self.setLayout(column(*parts, gap=10))

    def refresh(self) -> None:
        table: Game = self.session.table
        sheet = table.get(self.who)
        tiles = (number_tile(stat.upper(), getattr(sheet, stat), tip, stat) for stat, tip in _STATS.items())
        self.tiles.present(tuple(tiles))
        blows, shots = (sum(t.value for t in checks.defence(sheet, kind)) for kind in checks.ATTACKS)
        self.defence.say(f"To hit them: a blow over {blows}, a shot over {shots}")
        self.standing.say(f"{sheet.side} · {squares.where(table, sheet) or 'off the board'}")
        self.level.say(sheet.level, display.WOUND_TONES[sheet.wounds])
        effects = (display.effect_of_wounds(table, level) for level in range(len(LEVELS)))
        self.wounds.present(Ladder(sheet.wounds, tuple(effect or "–" for effect in effects)))
        self.follow_session()

    def follow_session(self) -> None:
        table: Game = self.session.table
        sheet, chosen = table.get(self.who), self.session.weapon(self.who)
        self.order.present(_card(table, sheet))
        slots = stowed(sheet.items, sheet.slots)
        self.slots.present(tuple(_slot_card(table, slot or "", item, chosen) for slot, item in slots))

    def _use(self, name: str) -> None:
        item = self.session.table.get(self.who).item(name)
        if item and item.is_weapon:
            self.draw_weapon(name)
        else:
            self.session.edit_wanted.emit(self.who)
