"""Has the app play the opponents' turns, or accept what a player has proposed."""

from tracker.control.play.actor import is_spent, sharing_the_turn
from tracker.control.play.session import PlaySession
from tracker.core.actions.turns import Next
from tracker.core.combat import sides
from tracker.core.errors import Refusal
from tracker.core.tactics.actions import Play, opponents_turn


def play_turn(session: PlaySession, *, play_on: bool = False) -> None:
    """With `play_on`, the turns that follow are played too, until a player has one."""
    controller, table = session.controller, session.table
    if session.proposals.first and not controller.pending:
        session.accept_proposal()
        return
    if (slot := table.encounter.slot) is None:
        raise Refusal("Start the fight first.")
    if verdict := sides.verdict(table):
        raise Refusal(f"{verdict}. Next goes on, if someone may yet recover.")
    if opponents_turn(table) is not None:
        session.disarm()
        session.submit(Play(who=slot.members[0], on=play_on))
    elif play_on and not controller.pending and all(is_spent(table, who) for who in sharing_the_turn(table)):
        # The player has acted, so one key both ends their turn and plays those that follow.
        session.submit(Next())
        if not (controller.pending or session.seals.covered) and (who := opponents_turn(session.table)):
            session.submit(Play(who=who, on=True))
    else:
        # A slip of the finger must not take a player's turn. The typed command can.
        raise Refusal("There is no opponent's turn to play. Next ends this one; type “play” to play it.")
