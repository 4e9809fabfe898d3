"""People, vehicles and gear as roster rows."""
