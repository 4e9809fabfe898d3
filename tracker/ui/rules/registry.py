"""Each rule set's corner of the window, imported only when it is played."""

from collections.abc import Callable

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi


def _cinematic() -> RuleSetUi:
    from tracker.ui.rules.cinematic.rule_set_ui import UI

    return UI


def _zones() -> RuleSetUi:
    from tracker.ui.rules.zones.rule_set_ui import UI

    return UI


def _tactical() -> RuleSetUi:
    from tracker.ui.rules.tactical.rule_set_ui import UI

    return UI


def _gunfight() -> RuleSetUi:
    from tracker.ui.rules.gunfight.rule_set_ui import UI

    return UI


def _squad() -> RuleSetUi:
    from tracker.ui.rules.squad.rule_set_ui import UI

    return UI


RULE_SET_UIS: dict[str, Callable[[], RuleSetUi]] = {
    "cinematic": _cinematic,
    "zones": _zones,
    "tactical": _tactical,
    "gunfight": _gunfight,
    "squad": _squad,
}
