"""The actions of the zones rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.zones import explosives, initiative, panic, vehicles
from tracker.rules.zones.actions import attacks, checks, creatures, gear, medical, movement, other, saves

ACTIONS: tuple[type[Action], ...] = (
    attacks.Shoot,
    attacks.FullAuto,
    attacks.Strike,
    explosives.Throw,
    explosives.Flame,
    creatures.CreatureAttack,
    attacks.Aim,
    gear.Reload,
    checks.SkillRoll,
    medical.TakeHit,
    explosives.Blast,
    initiative.Swap,
    *GENERAL,
    panic.Panic,
    medical.FirstAid,
    medical.Rally,
    medical.Calm,
    medical.GainStress,
    medical.Rest,
    saves.DeathRoll,
    saves.CriticalInjury,
    saves.NameInjury,
    saves.ResistStun,
    gear.Unpack,
    gear.SupplyRoll,
    movement.TakeCover,
    movement.CloseIn,
    movement.ChangeRange,
    *vehicles.ACTIONS,
    other.Help,
    other.Other,
    initiative.Surprise,
    initiative.Ambush,
)
