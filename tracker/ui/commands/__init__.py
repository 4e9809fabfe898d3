"""Menus, keys and the command bar."""
