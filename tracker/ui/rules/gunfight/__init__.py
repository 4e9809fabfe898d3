"""The gunfight sheet and its editor pages."""
