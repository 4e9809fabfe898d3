"""The gunfight rules, assembled from their parts."""

from tracker.core.ruleset import RuleSet
from tracker.core.state.schema import GearKind, Schema
from tracker.rules.gunfight import catalogue
from tracker.rules.gunfight.display import GunfightPresenter
from tracker.rules.gunfight.map import GunfightMap
from tracker.rules.gunfight.mechanics.gear import GunfightGear
from tracker.rules.gunfight.mechanics.hazards import GunfightHazards
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import Ammo, Armour, Grenade, Item, Weapon
from tracker.rules.gunfight.model.settings import Settings
from tracker.rules.gunfight.model.table import Scene
from tracker.rules.gunfight.roster import GunfightRoster
from tracker.rules.gunfight.sheets import GunfightSheets
from tracker.rules.gunfight.tactics import GunfightTactics
from tracker.rules.gunfight.turns import GunfightTurns

RULES: RuleSet[Unit, Scene, Settings] = RuleSet(
    "gunfight",
    schema=Schema(
        combatant_type=Unit,
        scene_type=Scene,
        settings_type=Settings,
        kinds=("unit",),
        gear={
            "weapon": GearKind(Weapon, "weapons"),
            "ammunition": GearKind(Ammo, "ammunition"),
            "armour": GearKind(Armour, "armour"),
            "grenade": GearKind(Grenade, "grenades"),
            "item": GearKind(Item, "items"),
        },
    ),
    sheets=GunfightSheets(),
    turns=GunfightTurns(),
    map=GunfightMap(),
    hazards=GunfightHazards(),
    tactics=GunfightTactics(),
    presenter=GunfightPresenter(),
    actions=catalogue.ACTIONS,
    gear=GunfightGear(),
    roster=GunfightRoster(),
)
