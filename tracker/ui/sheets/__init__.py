"""The frame around a rule set's sheet, and the editor behind it."""
