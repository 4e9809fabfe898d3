"""What the squad rules add to the window."""

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.rules.squad.pages import add_pages
from tracker.ui.rules.squad.sheet import CharacterSheet

UI = RuleSetUi(lambda session, kind: CharacterSheet(session), add_pages, tall_map=True)
