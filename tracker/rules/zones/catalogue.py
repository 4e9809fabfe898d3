"""The actions of the zones rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.zones import initiative as cards
from tracker.rules.zones import panic
from tracker.rules.zones.actions import gear as supplies
from tracker.rules.zones.actions import medical as care
from tracker.rules.zones.actions import movement as deeds
from tracker.rules.zones.actions.attacks import Aim, FullAuto, Shoot, Strike
from tracker.rules.zones.actions.checks import SkillRoll, TakeHit
from tracker.rules.zones.actions.creatures import CreatureAttack
from tracker.rules.zones.explosives import Blast, Throw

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
