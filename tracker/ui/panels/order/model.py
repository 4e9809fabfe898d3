"""The order as rows: each slot's members, and then those who wait or are out."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QSize, Qt

from tracker.control.views.order_rows import RowCache
from tracker.core.actions.turns import StepIn
from tracker.core.combat import overview
from tracker.core.engine.display import Chip, Pip, Segment
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id
from tracker.ui import theme
from tracker.ui.session import Session
from tracker.ui.widgets.keyed_list import Index, KeyedModel

Key = tuple[str, Id]
"""A slot's id or a section's title, and a combatant; a section's own row has none."""
BYSTANDING, WAITING, OUT = "Also here", "Reinforcements", "Out of the fight"
SECTIONS = (BYSTANDING, WAITING, OUT)
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class Shown(NamedTuple):
    name: str
    tone: str = "plain"
    side: str = ""
    initiative: str = ""
    gauge: tuple[Segment, ...] = ()
    chips: tuple[Chip, ...] = ()
    pips: tuple[Pip, ...] = ()
    note: str = ""
    cover: bool | None = None
    """None has no toggle."""
    acting: bool = False
    selected: bool = False
    marked: bool = False
    targeted: bool = False
    done: bool = False
    again: bool = False
    """A further turn of someone who has a full row higher up."""


class OrderModel(KeyedModel[Key]):
    """A row is worked out when it is first painted, so a long list costs no more than a short one."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._rows = RowCache()
        self._shown: dict[Key, Shown] = {}
        self._slots: dict[Id, Slot] = {}
        self._sides: dict[str, int] = {}
        self._leads: set[Key] = set()
        self._further_turns: set[Key] = set()
        self._tall, self._low = QSize(0, theme.px(41)), QSize(0, theme.px(26))

    def refresh(self, visible: range) -> None:
        table = self._session.table
        before = {key: self._shown.get(key) for key in self.keys[visible.start : visible.stop]}
        self._shown, self._sides = {}, overview.side_ranks(table)
        self._rows.follow(table)
        self._slots = {slot.id: slot for slot in table.encounter.order}
        self.move_to(self._keys())
        for row, key in enumerate(self.keys[visible.start : visible.stop], visible.start):
            if before.get(key) != self.shown(key):
                self.dataChanged.emit(self.index(row), self.index(row))

    def shown(self, key: Key) -> Shown:
        if key not in self._shown:
            self._shown[key] = self._describe(key)
        return self._shown[key]

    def size_of(self, row: int) -> QSize:
        place, who = self.keys[row]
        low = not who or place in (WAITING, OUT) or (place, who) in self._further_turns
        return self._low if low else self._tall

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in _TEXT_ROLES:
            return None
        shown = self.shown(self.keys[index.row()])
        if role == Qt.ItemDataRole.DisplayRole:
            return shown.name
        words = [shown.initiative, shown.name, shown.side, *(chip.text for chip in shown.chips), shown.note]
        return ", ".join(filter(None, [*words, *(pip.tip for pip in shown.pips)]))

    def _keys(self) -> list[Key]:
        table = self._session.table
        fighting = {c.id for c in table.fighting()}
        keys, self._leads = [], set()
        for slot in table.encounter.order:
            members = [(slot.id, who) for who in slot.members if who in fighting]
            self._leads.update(members[:1])
            keys += members
        seated = {key[1]: key for key in reversed(keys)}
        self._further_turns = set(keys) - set(seated.values())
        sections: dict[str, list[Key]] = {title: [] for title in SECTIONS}
        for c in table.everyone():
            if c.id not in fighting:
                title = OUT if c.arrives is None else WAITING
                sections[title].append((title, c.id))
            elif c.id not in seated:
                sections[BYSTANDING].append((BYSTANDING, c.id))
        return keys + [key for title, rows in sections.items() if rows for key in ((title, ""), *rows)]

    def _describe(self, key: Key) -> Shown:
        session, (place, who) = self._session, key
        table = session.table
        if not table.has(who):
            return Shown("" if who else place)
        combatant, slot = table.get(who), self._slots.get(place)
        shown = Shown(
            combatant.name,
            theme.side_tone(self._sides.get(combatant.side, 1)),
            combatant.side,
            selected=who == session.selected or who in session.marked,
            marked=who in session.marked,
            targeted=session.form is not None and session.form.values.get("target") == who,
        )
        if place in (WAITING, OUT):
            return shown._replace(
                note=overview.why_out(table, who) or f"Round {combatant.arrives}", done=True
            )
        row = self._rows.of(table, who)
        chips = list(row.chips)
        if slot is None:
            return shown._replace(gauge=row.gauge, chips=tuple(chips))
        if slot.state == "delaying":
            chips.insert(0, Chip("Delaying", "info", "Click to step in now.", StepIn(who=who).call()))
        if cover := table.board.covers.get(combatant.cover or ""):
            chips.append(Chip(cover.name, tip=f"Behind {cover.level} cover."))
        number = "–" if slot.initiative is None else str(slot.initiative)
        if key not in self._leads:
            number = "″"
        shown = shown._replace(
            initiative=number if table.rules.turns.has_initiative else "",
            acting=slot.id == table.clock.slot,
            done=slot.state == "done",
        )
        if key in self._further_turns:
            return shown._replace(
                again=True, note="again", selected=shown.selected and shown.acting, targeted=False
            )
        return shown._replace(
            gauge=row.gauge,
            chips=tuple(chips),
            pips=row.pips,
            cover=cover is not None if table.rules.map.takes_cover(table, who) else None,
        )
