"""Dialogs that change a whole campaign: a new one, its backups and its house rules."""
