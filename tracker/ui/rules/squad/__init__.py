"""The squad sheet and its editor pages."""
