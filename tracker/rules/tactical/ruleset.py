"""The tactical rules, assembled from their parts."""

from tracker.core.ruleset import RuleSet
from tracker.core.state.schema import GearKind, Schema
from tracker.rules.tactical import catalogue
from tracker.rules.tactical.display import TacticalPresenter
from tracker.rules.tactical.map import TacticalMap
from tracker.rules.tactical.mechanics.gear import TacticalGear
from tracker.rules.tactical.mechanics.hazards import TacticalHazards
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.gear import Armour, Weapon
from tracker.rules.tactical.model.settings import Settings
from tracker.rules.tactical.model.table import Scene
from tracker.rules.tactical.roster import TacticalRoster
from tracker.rules.tactical.sheets import TacticalSheets
from tracker.rules.tactical.tactics import TacticalTactics
from tracker.rules.tactical.turns import TacticalTurns

RULES: RuleSet[Person, Scene, Settings] = RuleSet(
    "tactical",
    schema=Schema(
        combatant_type=Person,
        scene_type=Scene,
        settings_type=Settings,
        gear={"weapon": GearKind(Weapon, "weapons"), "armour": GearKind(Armour, "armour")},
    ),
    sheets=TacticalSheets(),
    turns=TacticalTurns(),
    map=TacticalMap(),
    hazards=TacticalHazards(),
    tactics=TacticalTactics(),
    presenter=TacticalPresenter(),
    actions=catalogue.ACTIONS,
    gear=TacticalGear(),
    roster=TacticalRoster(),
)
