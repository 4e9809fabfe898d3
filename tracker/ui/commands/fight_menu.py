"""The Fight menu: its fixed commands, then the rule set's actions."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.control.play.autoplay import play_turn
from tracker.core.actions.combatants import Add
from tracker.core.actions.conditions import GiveCondition
from tracker.core.actions.order import SetInitiative
from tracker.core.actions.turns import Next
from tracker.core.engine.action import Action, Shown
from tracker.ui.commands.command_bar import CommandBar
from tracker.ui.commands.registry import Changing, Command, Context, Menu
from tracker.ui.panels import action_menus
from tracker.ui.widgets.dialog import show_single


def fill_rule_actions(shown: tuple[Shown, ...], context: Context, menu: QMenu) -> None:
    """The rule set's actions of these sorts that apply now, but for those that are also commands."""
    if context.open_workspace:
        offered = context.session.offered(None, *shown)
        kinds = [kind for kind in offered if kind.verb not in context.registry.commands]
        action_menus.add_actions(menu, context.session, kinds)


def _take_a_hit(context: Context) -> None:
    context.workspace.docks["sheet"].raise_()
    if context.session.selected and not context.workspace.sheet.take_a_hit():
        # Each rule set has its own class for this verb.
        context.session.arm_first(["takes"])


def _start_for_selected(kind: type[Action], context: Context) -> None:
    if context.session.selected and kind.verb in context.session.rules.actions:
        context.session.arm_first([kind.verb])


def _show_menu_of_selected(context: Context) -> None:
    if who := context.session.selected:
        view = context.workspace.order.view
        action_menus.show_combatant_menu(view, context.session, who, view.mapToGlobal(view.rect().center()))


def _act_as_selected(context: Context) -> None:
    if who := context.session.selected:
        context.session.act_as(who)


def _forecast(context: Context) -> None:
    from tracker.ui.forecast.dialog import ForecastDialog

    show_single(ForecastDialog, context.workspace)


def _show_damage_chart(context: Context) -> None:
    if odds := context.workspace.bar.odds:
        odds.show_chart()


MENU = Menu(
    "F&ight",
    [
        Command("command", "Command bar", CommandBar, "/"),
        Command("next", "Start, or next turn", lambda c: c.session.submit(Next()), "Space"),
        Command(
            "play turn",
            "Play this turn as suggested or asked",
            lambda c: play_turn(c.session),
            "Y",
            also="suggested",
        ),
        Command(
            "play on", "Let it play until a player", lambda c: play_turn(c.session, play_on=True), "Shift+Y"
        ),
        Command("forecast", "Forecast…", _forecast, "Ctrl+F", also="simulate chances", shows_sheets=True),
        Command("repeat", "Repeat the last attack", lambda c: c.session.repeat_attack(), "."),
        Command("weapon", "Next weapon", lambda c: c.workspace.bar.actor_row.next_weapon(), "W"),
        Command("more", "More actions", lambda c: c.workspace.bar.actor_row.open_more(), "M"),
        Command("chart", "Chart of the damage", _show_damage_chart, "Ctrl+D"),
        Command("add", "Add combatants", lambda c: c.session.arm(Add), "+"),
        Command("hit", "Selected: take a hit", _take_a_hit, "H"),
        Command("condition", "Selected: condition", partial(_start_for_selected, GiveCondition), "C"),
        Command("set initiative", "Selected: initiative", partial(_start_for_selected, SetInitiative), "I"),
        Command("act as", "Selected: act now", _act_as_selected, "T"),
        Command("row menu", "Selected: all the rest", _show_menu_of_selected, "O"),
        Changing(partial(fill_rule_actions, ("fight", "tool"))),
    ],
)
