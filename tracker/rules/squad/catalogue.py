"""The actions of the squad rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.squad.actions import attacks, board_setup, checks, gear, medical
from tracker.rules.squad.orders import giving

ACTIONS: tuple[type[Action], ...] = (
    giving.Move,
    giving.Jump,
    attacks.Shoot,
    attacks.Strike,
    medical.Heal,
    checks.UseTerminal,
    gear.PickUp,
    giving.Wait,
    giving.Seal,
    giving.Resolve,
    medical.TakeHit,
    board_setup.PlaceObstacle,
    board_setup.PlaceTerminal,
    *GENERAL,
    giving.Withdraw,
    gear.Exchange,
    gear.Drop,
    gear.HandOver,
    gear.Strip,
    board_setup.RemoveTerminal,
    medical.ResistGas,
)
