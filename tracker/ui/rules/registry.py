"""Each rule set's corner of the window, imported only when it is played."""

from collections.abc import Callable

from tracker.ui.panels.sheet.rule_set_ui import Corner


def _cinematic() -> Corner:
    from tracker.ui.rules.cinematic.rule_set_ui import CORNER

    return CORNER


def _zones() -> Corner:
    from tracker.ui.rules.zones.rule_set_ui import CORNER

    return CORNER


def _tactical() -> Corner:
    from tracker.ui.rules.tactical.rule_set_ui import CORNER

    return CORNER


def _gunfight() -> Corner:
    from tracker.ui.rules.gunfight.rule_set_ui import CORNER

    return CORNER


def _squad() -> Corner:
    from tracker.ui.rules.squad.rule_set_ui import CORNER

    return CORNER


CORNERS: dict[str, Callable[[], Corner]] = {
    "cinematic": _cinematic,
    "zones": _zones,
    "tactical": _tactical,
    "gunfight": _gunfight,
    "squad": _squad,
}
