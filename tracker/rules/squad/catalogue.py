"""The actions of the squad rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.squad import fittings, handling, hazards, orders, tasks, wounds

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
