"""The squad sheets and their editor pages."""
