"""The Help menu."""

from tracker.storage.folders import APP_NAME
from tracker.ui.commands.registry import Command, Menu
from tracker.ui.commands.shortcuts import ShortcutsDialog
from tracker.ui.help import error_report
from tracker.ui.help.about import About
from tracker.ui.help.manual import Manual
from tracker.ui.widgets.dialog import show_single

MENU = Menu(
    "&Help",
    [
        Command("manual", "Manual", lambda c: show_single(Manual, c.window), "F1", needs_campaign=False),
        Command("keys", "Keys…", lambda c: ShortcutsDialog(c).open(), "?", needs_campaign=False),
        Command("error log", "Open the error log", lambda _: error_report.open_log(), needs_campaign=False),
        Command("about", f"About {APP_NAME}", lambda c: About(c.window).open(), needs_campaign=False),
    ],
)
