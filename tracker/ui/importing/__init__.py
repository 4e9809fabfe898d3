"""Bringing files in: by menu, by drop or by paste, with a preview."""
