"""The type of this rule set's Table, and the size of its squares."""

from tracker.core.engine.table import Table
from tracker.core.state.model import Model
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.settings import Settings

SQUARE_FEET = 5


class Scene(Model):
    pass


Game = Table[Unit, Scene, Settings]
