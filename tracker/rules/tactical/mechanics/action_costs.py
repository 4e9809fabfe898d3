"""Three actions a round and one reaction. Before the fight starts, nothing is counted."""

from tracker.core.combat.turn_state import update_turn
from tracker.core.engine.action import warn_out_of_turn
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.tactical.model.combatant import ACTIONS, Person
from tracker.rules.tactical.model.conditions import RESTRAINED, SURPRISED, helpless
from tracker.rules.tactical.model.table import Game


def actions_left(sheet: Person) -> int:
    return 0 if sheet.has(SURPRISED) else ACTIONS - sheet.turn.spent


def bar_to_reacting(table: Game, who: Id, *, paid: bool = False) -> str:
    """Why they cannot react, to follow their name; empty if they can. A `paid` reaction needs no action."""
    sheet = table.get(who)
    if helpless(sheet):
        return "is helpless"
    if sheet.reacted or sheet.has(SURPRISED):
        return "has no reaction"
    if table.settings.reaction_needs_action and not paid and not actions_left(sheet):
        return "has no action left to react with"
    return ""


def use_actions(table: Game, who: Id, actions: int) -> None:
    if table.clock.started:
        update_turn(table, who, spent=min(ACTIONS, table.get(who).turn.spent + actions))


def react(table: Game, who: Id, *, paid: bool = False) -> None:
    if bar := bar_to_reacting(table, who, paid=paid):
        table.warn(f"{ref(who)} {bar}.")
    if table.clock.started:
        table.update(who, reacted=True)
    if table.settings.reaction_needs_action and not paid:
        use_actions(table, who, 1)


def off_turn(table: Game, who: Id) -> bool:
    return table.clock.started and not table.acting(who)


def uses_held(table: Game, who: Id, actions: int) -> bool:
    held = table.get(who).held
    return held is not None and not held.aiding and actions == 1 and (held.released or off_turn(table, who))


def on_own_turn(table: Game, who: Id, actions: int) -> bool:
    """Whether a task of that cost comes out of this turn's actions, and so is not a held one."""
    return table.acting(who) and not uses_held(table, who, actions)


def release_held(table: Game, who: Id) -> None:
    """Spend the reaction, so that their next task of one action is free."""
    if held := table.get(who).held:
        react(table, who, paid=True)
        table.update(who, held=held.but(released=True))


def warn_if_short(table: Game, who: Id, actions: int) -> None:
    left = actions_left(table.get(who))
    if table.clock.started and actions > left:
        table.warn(f"That takes {count(actions, 'action')}, and {ref(who)} has {left or 'none'} left.")


def spend(table: Game, who: Id, actions: int) -> None:
    """Pay for a task. Out of turn, a task of one action uses their held action."""
    held = table.get(who).held
    if held and uses_held(table, who, actions):
        if not held.released:
            react(table, who, paid=True)
        table.update(who, held=None)
    elif actions:
        warn_out_of_turn(table, who)
        if table.get(who).has(RESTRAINED):
            table.warn(f"{ref(who)} is restrained.")
        warn_if_short(table, who, actions)
        use_actions(table, who, actions)


def act_freely(table: Game, who: Id) -> None:
    if off_turn(table, who):
        react(table, who, paid=True)


def cost(table: Game, who: Id, actions: int) -> str:
    return "the held action" if uses_held(table, who, actions) else count(actions, "action")
