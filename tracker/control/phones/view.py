"""All that one phone is sent."""

from dataclasses import dataclass

from tracker.control.phones.action_form import FormView
from tracker.control.phones.prompts import Ask
from tracker.control.phones.sheet import Sheet
from tracker.control.views.players import PlayersView, Seen
from tracker.control.views.scenery import Race, Scenery
from tracker.core.dice.questions import Option
from tracker.core.state.model import Id
from tracker.core.text.wording import listed


@dataclass(frozen=True)
class Lobby:
    """The view for a phone that has no seat."""

    seats: tuple[Option, ...]
    asked_for: str
    mark: str
    refused: bool


@dataclass(frozen=True)
class SeatView:
    name: str
    status: str
    sheet: Sheet | None = None
    ask: Ask | None = None
    act: FormView | None = None
    proposed: str = ""
    """What waits for the GM."""
    notice: str = ""
    end_turn: tuple[str, str] | None = None
    """Its caption and its ticket."""
    secrets: tuple[tuple[str, str], ...] = ()
    """What each of their own side has chosen."""
    clock: str = ""
    order: tuple[tuple[Seen, bool], ...] = ()
    """Each with whether they are acting."""
    scenery: Scenery | None = None
    picture: str = ""
    """The name under which the known part of the map's picture is served."""
    race: Race | None = None
    log: tuple[str, ...] = ()


PhoneView = Lobby | SeatView


def status_of(shared: PlayersView, who: Id, *, acts: bool) -> str:
    """The seat's status line. While someone unseen acts, it still names the last one seen to act."""
    turn = shared.turn
    if not turn.clock:
        return "The fight has not started"
    if who in turn.acting:
        return "Your turn" if acts else "Waiting"
    acting = [shared.people[each].name for each in turn.acting if each in shared.people]
    names = listed(acting) if len(acting) < 3 else f"{acting[0]} and others"
    now = f"{names} {'are' if acting[1:] else 'is'} acting" if acting else ""
    return " · ".join(filter(None, [now, "you are next" if who in turn.next else ""]))
