"""Actions that every rule set has."""
