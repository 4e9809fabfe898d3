"""The squad rules, assembled from their parts."""

from tracker.core.ruleset import RuleSet
from tracker.core.state.schema import GearKind, Schema
from tracker.rules.squad import catalogue
from tracker.rules.squad.display import SquadPresenter
from tracker.rules.squad.map import SquadMap
from tracker.rules.squad.mechanics.gear import SquadGear
from tracker.rules.squad.mechanics.hazards import SquadHazards
from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.gear import Item
from tracker.rules.squad.model.scene import Scene
from tracker.rules.squad.model.settings import Settings
from tracker.rules.squad.orders.secrecy import SquadSecrets
from tracker.rules.squad.roster import SquadRoster
from tracker.rules.squad.sheets import SquadSheets
from tracker.rules.squad.tactics import SquadTactics
from tracker.rules.squad.turns import SquadTurns

RULES: RuleSet[Person, Scene, Settings] = RuleSet(
    "squad",
    schema=Schema(
        combatant_type=Person,
        scene_type=Scene,
        settings_type=Settings,
        gear={"item": GearKind(Item, "items")},
    ),
    sheets=SquadSheets(),
    turns=SquadTurns(),
    map=SquadMap(),
    hazards=SquadHazards(),
    tactics=SquadTactics(),
    presenter=SquadPresenter(),
    actions=catalogue.ACTIONS,
    gear=SquadGear(),
    roster=SquadRoster(),
    secrets=SquadSecrets(),
)
