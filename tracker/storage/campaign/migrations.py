"""Turns what an earlier release saved into today's format."""

from typing import Any

FORMAT = 2


def from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """A field that format 2 added takes its default."""
    return data | {"format": 2}
