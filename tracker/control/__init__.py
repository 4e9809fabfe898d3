"""Runs actions, and keeps the pending request, undo and autosave."""
