"""One package per rule set."""
