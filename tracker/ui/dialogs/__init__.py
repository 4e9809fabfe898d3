"""Dialogs that are imported only when they are opened."""
