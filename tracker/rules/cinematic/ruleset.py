"""The cinematic rules, assembled from their parts."""

from typing import Annotated

from pydantic import Field

from tracker.core.ruleset import RuleSet
from tracker.core.state.schema import GearKind, Schema
from tracker.rules.cinematic import catalogue, foundry
from tracker.rules.cinematic.display import CinematicPresenter
from tracker.rules.cinematic.map import CinematicMap
from tracker.rules.cinematic.mechanics.gear import CinematicGear
from tracker.rules.cinematic.mechanics.hazards import CinematicHazards
from tracker.rules.cinematic.model.gear import Armour, Implant, Weapon
from tracker.rules.cinematic.model.presets import as_printed
from tracker.rules.cinematic.model.scene import Scene
from tracker.rules.cinematic.model.settings import Settings
from tracker.rules.cinematic.model.table import Fighter
from tracker.rules.cinematic.roster.format import CinematicRoster
from tracker.rules.cinematic.sheets import CinematicSheets
from tracker.rules.cinematic.tactics import CinematicTactics
from tracker.rules.cinematic.turns import CinematicTurns

RULES: RuleSet[Fighter, Scene, Settings] = RuleSet(
    "cinematic",
    schema=Schema(
        combatant_type=Annotated[Fighter, Field(discriminator="kind")],
        scene_type=Scene,
        settings_type=Settings,
        kinds=("person", "vehicle"),
        gear={
            "weapon": GearKind(Weapon, "weapons"),
            "armour": GearKind(Armour, "armour"),
            "cyberware": GearKind(Implant, "cyberware"),
        },
        presets={"The base game as printed": as_printed()},
    ),
    sheets=CinematicSheets(),
    turns=CinematicTurns(),
    map=CinematicMap(),
    hazards=CinematicHazards(),
    tactics=CinematicTactics(),
    presenter=CinematicPresenter(),
    actions=catalogue.ACTIONS,
    gear=CinematicGear(),
    roster=CinematicRoster(foundry.SYSTEM),
)
