"""The top line of the action bar: who acts, with what, and their common actions."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tracker.core.actions.turns import Next
from tracker.core.combat import turns
from tracker.core.engine.action import Action
from tracker.ui import theme
from tracker.ui.panels import action_menus
from tracker.ui.session import Session
from tracker.ui.widgets.basics import add_item, button, caption, label, menu_button, short
from tracker.ui.widgets.flow_layout import Flow


class ActorRow(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.name = menu_button("", self._fill_actors, help="Who acts. Pick someone else to act out of turn.")
        self.name.setFont(theme.font(14, bold=True))
        self.weapon = menu_button("", self._fill_weapons, help="The weapon in hand (W)")
        self.more = menu_button("More", self._fill_more, help="Everything else that they can do (M)")
        self.buttons: dict[type[Action], QPushButton] = {}
        for kind in session.rules.actions.values():
            if kind.shown == "bar":
                help = kind.help + (f" ({key})" if (key := session.keys.of(kind)) else "")
                self.buttons[kind] = button(kind.title, partial(self._pressed, kind), help=help)
                self.buttons[kind].setCheckable(True)
        self.unable = label(tone="warn")
        self.pass_turn = button("Pass the turn", partial(session.do, Next), help="Go on to whoever is next.")
        parts = (self.name, self.weapon, self.unable, self.pass_turn, *self.buttons.values(), self.more)
        self.setLayout(Flow(*parts, gap=4))

    def refresh(self) -> None:
        session, who = self._session, self._session.actor
        table = session.table
        self.setVisible(who is not None)
        if who is None:
            return
        weapon = dict(session.rules.presenter.weapons(table, who)).get(session.weapon(who) or "", "")
        self.name.setText(caption(short(table.get(who).name, 110)))
        self.weapon.setText(caption(short(table.encounter.named(weapon), 160)))
        reason = table.encounter.named(session.rules.turns.cannot_act(table, who))
        self.weapon.setVisible(bool(weapon) and not reason)
        self.unable.setText(f"Cannot act: {reason}")
        self.unable.setVisible(bool(reason))
        self.pass_turn.setVisible(bool(reason) and table.acting(who) and turns.nobody_can_act(table))
        for kind, each in self.buttons.items():
            each.setVisible(not reason and session.offers(kind, who))
            each.setChecked(session.draft is not None and session.draft.kind is kind)

    def open_more(self) -> None:
        self.more.menu().popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def next_weapon(self) -> None:
        session, who = self._session, self._session.actor
        # A sealed side's weapon is not told, and cannot be changed.
        if who and (in_hand := session.weapon(who)):
            values = [option.value for option in session.rules.presenter.weapons(session.table, who)]
            session.draw(who, values[(values.index(in_hand) + 1) % len(values)])

    def _pressed(self, kind: type[Action]) -> None:
        session = self._session
        aimed = {"target": session.target} if session.draft and session.target and kind.attack else {}
        if session.draft and session.draft.kind is kind:
            session.disarm()
        else:
            session.arm(kind, **{name: who for name, who in aimed.items() if name in kind.model_fields})
        self.refresh()

    def _fill_actors(self, menu: QMenu) -> None:
        for combatant in self._session.table.fighting():
            add_item(menu, combatant.name, partial(self._session.act_as, combatant.id))

    def _fill_weapons(self, menu: QMenu) -> None:
        table, who = self._session.table, self._session.actor
        if who:
            for value, text in table.rules.presenter.weapons(table, who):
                add_item(menu, table.encounter.named(text), partial(self._session.draw, who, value))

    def _fill_more(self, menu: QMenu) -> None:
        session = self._session
        add_item(
            menu, "Search…", lambda: session.command_wanted.emit("command"), help="Find any action by name."
        )
        action_menus.add_more(menu, session, session.actor)
