"""The squad rules, assembled from their parts."""

from tracker.core.ruleset import RuleSet
from tracker.core.state.schema import GearKind, Schema
from tracker.rules.squad import catalogue
from tracker.rules.squad.game import Scene, Settings
from tracker.rules.squad.gear import Item
from tracker.rules.squad.hazards import SquadHazards
from tracker.rules.squad.mechanics.map import SquadMap
from tracker.rules.squad.mechanics.sheets import SquadSheets
from tracker.rules.squad.mechanics.turns import SquadTurns
from tracker.rules.squad.person import Person
from tracker.rules.squad.roster import SquadRoster
from tracker.rules.squad.rows import SquadPresenter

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
    presenter=SquadPresenter(),
    actions=catalogue.ACTIONS,
    roster=SquadRoster(),
)
