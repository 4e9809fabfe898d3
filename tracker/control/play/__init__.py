"""Running actions, with prompts, undo and corrections."""
