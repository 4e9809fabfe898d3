"""Finds a rule set's part of the window. Each is imported only when it is played."""

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi


def rule_set_ui(key: str) -> RuleSetUi:
    match key:
        case "cinematic":
            from tracker.ui.rules.cinematic.rule_set_ui import UI
        case "zones":
            from tracker.ui.rules.zones.rule_set_ui import UI
        case "tactical":
            from tracker.ui.rules.tactical.rule_set_ui import UI
        case "gunfight":
            from tracker.ui.rules.gunfight.rule_set_ui import UI
        case "squad":
            from tracker.ui.rules.squad.rule_set_ui import UI
        case _:
            raise KeyError(key)
    return UI
