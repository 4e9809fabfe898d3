"""The built-in conditions."""

from tracker.core.engine.display import ConditionKind

GASSED = "Gassed"


CONDITIONS = (ConditionKind(GASSED, "Loses the next order.", "gas"),)
