"""The selected combatant's sheet, in a frame that every rule set shares."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QMenu

from tracker.core.actions.combatants import WhoseDice
from tracker.core.actions.conditions import EndCondition, GiveCondition
from tracker.core.combat import overview
from tracker.core.state.combatant import Combatant
from tracker.ui.panels import action_menus
from tracker.ui.panels.sheet.kit import KitTags
from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi, SheetView
from tracker.ui.session import Session
from tracker.ui.widgets.basics import (
    ENTER_KEYS,
    STRETCH,
    NameLine,
    Panel,
    box,
    button,
    column,
    label,
    menu_button,
    row,
    scrolled,
    tip,
)
from tracker.ui.widgets.hotspots import Tag, Tags

_NOBODY = "A combatant's sheet appears here when you click them."
_CLOSED = "The sheets are closed while everyone is looking."


class HitField(QLineEdit):
    """Takes what follows `takes` in a typed command, such as 14 torso."""

    def __init__(self, sheet: SheetView, example: str, help: str) -> None:
        super().__init__()
        self._sheet = sheet
        self.setPlaceholderText(example)
        self.setAccessibleName("Take a hit")
        self.setToolTip(tip(f"{help} (H)"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def labelled(self) -> QLayout:
        return row(label("Take a hit", 12, "plain"), self)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Escape
        ):
            event.accept()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*ENTER_KEYS, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape or not self.text().strip() or self._taken():
            self.clear()
            self.clearFocus()
            # A prompt that is waiting takes the keyboard back.
            self._sheet.session.changed.emit()

    def _taken(self) -> bool:
        return self._sheet.session.type_command(f"takes {self.text()}", self._sheet.who)


class SheetPanel(Panel):
    def __init__(self, session: Session, rule_set_ui: RuleSetUi) -> None:
        self.name = NameLine(17, bold=True)
        self.dice = button(
            "", self._switch_dice, look="switch", help="Whose dice are rolled for them. Click to switch."
        )
        self._menu = menu_button("Do", self._fill_menu, help="Conditions, cover, duplicate, remove and more.")
        self._edit = button("Edit", self._ask_to_edit, look="link", help="Edit the whole sheet (E)")
        super().__init__(self.name, self.dice, self._menu, self._edit)
        self._session, self._rule_set_ui = session, rule_set_ui
        self._sheets: dict[str, SheetView | None] = {}
        self._shown: tuple[object, ...] = ()
        self.who: str | None = None
        self.sheet: SheetView | None = None
        self.conditions = Tags("Conditions", self._condition_clicked)
        self.kit = KitTags(session)
        self._notes = label(size=12, tone="plain", wrap=True)
        self._empty = label(tone="plain", wrap=True)
        self.left = label(overview.LEFT_TO_PLAYER.tip, 12, "info", wrap=True)
        self._stack = column(self.left, self._empty, self.conditions, self.kit, self._notes, STRETCH)
        self._stack.setContentsMargins(10, 0, 8, 4)
        self.setLayout(column(scrolled(box(self._stack)), margin=2))
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        session, table = self._session, self._session.table
        for who in (session.in_view, self.who, session.actor, None):
            if who is None or (
                table.has(who) and session.seals.may_read(who) and self._sheet_for(table.get(who))
            ):
                break
        self.who = who
        combatant = table.get(who) if who else None
        shown = (combatant, table.scene, table.settings, table.campaign.charts, table.clock)
        if self._shown and all(new is old for new, old in zip(shown, self._shown, strict=True)):
            return
        self._shown, self.sheet = shown, self._sheet_for(combatant) if combatant else None
        if self.sheet and combatant:
            self.sheet.who = combatant.id
            self.sheet.refresh()
        for sheet in filter(None, self._sheets.values()):
            sheet.setVisible(sheet is self.sheet)
        for widget in (self.dice, self._menu, self._edit, self.conditions):
            widget.setVisible(combatant is not None)
        self.kit.show_for(combatant)
        self.left.setVisible(combatant is not None and combatant.left_to_player)
        self._empty.setText(_CLOSED if session.seals.sheets_closed else _NOBODY)
        self._empty.setVisible(combatant is None)
        self.name.say(combatant.name if combatant else "Sheet")
        self._notes.setText(combatant.notes if combatant else "")
        self._notes.setVisible(bool(self._notes.text()))
        if combatant:
            self.dice.setText("Real dice" if combatant.real_dice() else "App's dice")
            self.conditions.present(self._tags(combatant))

    def take_a_hit(self) -> bool:
        """Puts the keyboard in the selected sheet's own field, if that is in view."""
        field = self.sheet.findChild(HitField) if self.sheet and self.who == self._session.selected else None
        if field is None or not field.isVisible() or self._session.marked:
            return False
        field.setFocus()
        return True

    def _sheet_for(self, combatant: Combatant) -> SheetView | None:
        kind = self._session.rules.schema.kind_of(combatant)
        if kind not in self._sheets:
            self._sheets[kind] = self._rule_set_ui.sheet(self._session, kind)
            if sheet := self._sheets[kind]:
                self._stack.insertWidget(1, sheet)
        return self._sheets[kind]

    def _tags(self, combatant: Combatant) -> tuple[Tag, ...]:
        table, named = self._session.table, self._session.table.encounter.named
        chips = ((c.name, overview.condition_chip(table, c)) for c in combatant.conditions)
        tags = [
            Tag(f"{named(chip.text)}  ×", chip.tone, f"{chip.tip} Click to end it.", name)
            for name, chip in chips
        ]
        return (*tags, Tag("+ condition", "info", "A built-in one, or your own.", ""))

    def _condition_clicked(self, name: str) -> None:
        if name and self.who:
            self._session.do(EndCondition, who=self.who, name=name)
        else:
            self._session.arm(GiveCondition, self.who)

    def _switch_dice(self) -> None:
        if self.who:
            real = self._session.table.get(self.who).real_dice()
            self._session.do(WhoseDice, who=self.who, owner="app" if real else "real")

    def _ask_to_edit(self) -> None:
        self._session.edit_wanted.emit(self.who)

    def _fill_menu(self, menu: QMenu) -> None:
        if self.who:
            action_menus.fill_combatant_menu(menu, self._session, self.who)
