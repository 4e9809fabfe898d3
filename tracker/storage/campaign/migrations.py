"""Turns what an earlier release saved into today's format."""

import json
from typing import Any

FORMAT = 2
_MEANING_OF_LEVEL = {"Grappled": "tick", "Asleep": "tick", "Unconscious": "tick", "Fatal dose": "turns_left"}
_OLD_CONDITION_FIELDS = {"name", "modifiers", "until", "level", "source"}


def upgraded(saved: dict[str, Any]) -> dict[str, Any]:
    """One JSON object in today's shape: an `object_hook` for campaigns, undo journals and libraries.

    The last two do not say which format they are, so each step goes by shape and is safe to repeat.
    """
    if "members" in saved and "begun" in saved and "number" not in saved:
        number = str(saved.get("id")).rpartition("/")[2]
        return saved | {"number": int(number) if number.isdecimal() else 0}
    old_condition = "level" in saved and saved.keys() <= _OLD_CONDITION_FIELDS
    if old_condition and (field := _MEANING_OF_LEVEL.get(str(saved.get("name")))):
        return saved | {"level": 1, field: saved["level"]}
    return saved


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """A field that format 2 added takes its default."""
    changed: dict[str, Any] = json.loads(json.dumps(data), object_hook=upgraded)
    return changed | {"format": 2}
