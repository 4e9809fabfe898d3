"""The actions of the zones rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.zones import cards, care, deeds, panic, supplies
from tracker.rules.zones.blasts import Blast, Throw
from tracker.rules.zones.checks import SkillRoll, TakeHit
from tracker.rules.zones.creatures import CreatureAttack
from tracker.rules.zones.fighting import Aim, FullAuto, Shoot, Strike

ACTIONS: tuple[type[Action], ...] = (
    Shoot,
    FullAuto,
    Strike,
    Throw,
    CreatureAttack,
    Aim,
    supplies.Reload,
    SkillRoll,
    TakeHit,
    Blast,
    cards.Swap,
    *GENERAL,
    panic.Panic,
    *care.ACTIONS,
    supplies.Unpack,
    supplies.SupplyRoll,
    supplies.PickUp,
    *deeds.ACTIONS,
    cards.Surprise,
    cards.Ambush,
)
