"""House rules for groups who play the base game as printed."""

from collections.abc import Mapping

from tracker.core.engine.rule_tables import shipped_charts
from tracker.core.state.campaign import Cell
from tracker.core.state.schema import Preset

_MOVING_TARGETS = [
    ("Target of REF over 10", -3, "ranged"),
    ("Target of REF over 12", -4, "ranged"),
    ("Target of REF over 14", -5, "ranged"),
]


def _changed(key: str, changes: Mapping[str, Mapping[str, Cell]]) -> list[tuple[Cell, ...]]:
    """A shipped table's rows, with some cells replaced by row and column."""
    chart = shipped_charts("cinematic")[key]
    return [
        tuple(
            changes.get(str(cells[0]), {}).get(column, cell)
            for column, cell in zip(chart.columns, cells, strict=True)
        )
        for cells in chart.cells
    ]


def as_printed() -> Preset:
    figures = {"Targeting": -4, "Most aim": 3, "Burst at close or medium range": 3, "Two weapons": -3}
    holds = {"very reliable": 7, "reliable": 5, "unreliable": 2}
    plain = {"Soft: SP ÷": 1, "Soft: damage ÷": 1, "Hard: SP ÷": 1, "Hard: damage ÷": 1}
    return Preset(
        "Shots against fixed range difficulties, saves that pass on equal, death saves each turn, "
        "blades that halve soft armour, and the printed figures for aiming, bursts and jams.",
        {
            "fixed_difficulties": True,
            "equal_passes": True,
            "death_saves": "each turn",
            "mono_cuts_armour": True,
            "limb_death_save": True,
            "suppression_ref": True,
        },
        {
            "figures": _changed("figures", {name: {"Value": value} for name, value in figures.items()}),
            "reliability": _changed(
                "reliability", {name: {"Passes on up to": n} for name, n in holds.items()}
            ),
            "ranges": _changed("ranges", {"medium": {"Each 10 rounds": -1}}),
            "damage types": _changed(
                "damage types", {"edged": plain | {"Soft: SP ÷": 2}, "blunt": plain, "beam": plain}
            ),
            "modifiers": [*_changed("modifiers", {}), *_MOVING_TARGETS],
        },
    )
