"""The type of this rule set's Table."""

from tracker.core.engine.table import Table
from tracker.core.state.model import Model
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.settings import Settings


class Scene(Model):
    pass


Game = Table[Person, Scene, Settings]
