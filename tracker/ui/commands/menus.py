"""Builds the menu bar from the menus' data, and registers their commands."""

from functools import partial

from PySide6.QtWidgets import QMenu, QMenuBar

from tracker.ui.commands import (
    campaign_menu,
    edit_menu,
    fight_menu,
    file_menu,
    help_menu,
    map_menu,
    view_menu,
)
from tracker.ui.commands.registry import Changing, Command, Context, Menu
from tracker.ui.widgets.basics import live_menu

MENUS = tuple(
    module.MENU
    for module in (file_menu, edit_menu, campaign_menu, fight_menu, map_menu, view_menu, help_menu)
)


def add_menu(bar: QMenuBar, menu: Menu, context: Context) -> QMenu:
    _register(menu, context)
    made = bar.addMenu(menu.title)
    _build(menu, context, made)
    return made


def _register(menu: Menu, context: Context) -> None:
    for item in menu.items:
        if isinstance(item, Command):
            context.registry.add(item, context)
        elif isinstance(item, Menu):
            _register(item, context)


def _build(menu: Menu, context: Context, into: QMenu) -> None:
    # The fixed items go in at once, because macOS hides a top-level menu that is empty.
    _fill(menu, context, into, opening=False)
    if any(isinstance(item, Changing) for item in menu.items):
        live_menu(into, partial(_fill, menu, context, opening=True))


def _fill(menu: Menu, context: Context, into: QMenu, *, opening: bool) -> None:
    for item in menu.items:
        if isinstance(item, Command):
            into.addAction(context.registry.actions[item.name])
        elif isinstance(item, Menu):
            _build(item, context, into.addMenu(item.title))
        elif item is None:
            into.addSeparator()
        elif opening:
            item.fill(context, into)
