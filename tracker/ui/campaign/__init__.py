"""Dialogs for preparing a campaign."""
