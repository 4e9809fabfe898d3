"""The actions of the cinematic rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.cinematic import nerve
from tracker.rules.cinematic.actions import attacks, checks, gear, medical, movement, readiness
from tracker.rules.cinematic.close_combat import moves, positions, strike
from tracker.rules.cinematic.downtime import care, waiting
from tracker.rules.cinematic.downtime import checks as errands
from tracker.rules.cinematic.explosives import artillery, demolitions, grenades
from tracker.rules.cinematic.gunplay import flames, lanes, open_choke, spread, two_weapons
from tracker.rules.cinematic.space import habitat, radiation, weightless
from tracker.rules.cinematic.vehicles import actions as driving
from tracker.rules.cinematic.vehicles import chase

ACTIONS: tuple[type[Action], ...] = (
    *attacks.ACTIONS,
    strike.Strike,
    *(grenades.Throw, grenades.Blast),
    *(readiness.Aim, gear.Reload, readiness.Declare, readiness.ActiveDodge),
    *(medical.TakeHit, checks.SkillRoll),
    *GENERAL,
    *(strike.Parry, strike.Dodge),
    *(checks.StatSave, checks.StunSave, checks.DeathSave),
    *(medical.Heal, care.SetCare, medical.Stabilise),
    *two_weapons.ACTIONS,
    *spread.ACTIONS,
    open_choke.OpenChoke,
    *lanes.ACTIONS,
    *flames.ACTIONS,
    *(gear.Draw, gear.ClearJam, gear.PickUp, medical.Dose, medical.Wake, gear.Switch, checks.SpendLuck),
    *moves.ACTIONS,
    *positions.ACTIONS,
    *nerve.ACTIONS,
    *movement.ACTIONS,
    *(checks.Notice, errands.Errand),
    *demolitions.ACTIONS,
    *chase.ACTIONS,
    *driving.ACTIONS,
    *artillery.ACTIONS,
    grenades.Pulse,
    *weightless.ACTIONS,
    *habitat.ACTIONS,
    *radiation.ACTIONS,
    waiting.PassTime,
    care.NewEvening,
)
