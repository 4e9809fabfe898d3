"""The zones rules, assembled from their parts."""

from typing import Annotated

from pydantic import Field

from tracker.core.ruleset import RuleSet
from tracker.core.state.schema import GearKind, Schema
from tracker.rules.zones import catalogue, foundry
from tracker.rules.zones.display import ZonesPresenter
from tracker.rules.zones.map import ZonesMap
from tracker.rules.zones.mechanics.gear import ZonesGear
from tracker.rules.zones.mechanics.hazards import ZonesHazards
from tracker.rules.zones.model.combatant import Fighter
from tracker.rules.zones.model.gear import Armour, Weapon
from tracker.rules.zones.model.settings import Settings
from tracker.rules.zones.model.table import Scene
from tracker.rules.zones.roster import ZonesRoster
from tracker.rules.zones.sheets import ZonesSheets
from tracker.rules.zones.tactics import ZonesTactics
from tracker.rules.zones.turns import ZonesTurns

RULES: RuleSet[Fighter, Scene, Settings] = RuleSet(
    "zones",
    schema=Schema(
        combatant_type=Annotated[Fighter, Field(discriminator="kind")],
        scene_type=Scene,
        settings_type=Settings,
        kinds=("person", "android", "creature", "vehicle"),
        gear={"weapon": GearKind(Weapon, "weapons"), "armour": GearKind(Armour, "armour")},
    ),
    sheets=ZonesSheets(),
    turns=ZonesTurns(),
    map=ZonesMap(),
    hazards=ZonesHazards(),
    tactics=ZonesTactics(),
    presenter=ZonesPresenter(),
    actions=catalogue.ACTIONS,
    gear=ZonesGear(),
    roster=ZonesRoster(foundry.SYSTEM),
)
