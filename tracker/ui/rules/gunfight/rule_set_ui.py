"""What the gunfight rules add to the window."""

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.rules.gunfight.pages import add_pages
from tracker.ui.rules.gunfight.sheet import UnitSheet

UI = RuleSetUi(lambda session, kind: UnitSheet(session), add_pages)
