"""The saved state: sheets, gear, conditions and settings."""
