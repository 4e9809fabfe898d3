"""The actions of the squad rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.squad.actions import attacks as tasks
from tracker.rules.squad.actions import board_setup as fittings
from tracker.rules.squad.actions import gear as handling
from tracker.rules.squad.mechanics import damage as wounds
from tracker.rules.squad.mechanics import hazards
from tracker.rules.squad.orders import giving as orders

ACTIONS: tuple[type[Action], ...] = (
    orders.Move,
    orders.Jump,
    *tasks.ACTIONS,
    handling.PickUp,
    orders.Wait,
    orders.Seal,
    orders.Resolve,
    wounds.TakeHit,
    fittings.PlaceObstacle,
    fittings.PlaceTerminal,
    *GENERAL,
    orders.Withdraw,
    handling.Exchange,
    handling.Drop,
    fittings.RemoveTerminal,
    hazards.ResistGas,
)
