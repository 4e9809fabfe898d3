"""What an encounter tracks besides its combatants. Start-up builds these, so they hold data and no rules."""

from typing import Literal

from tracker.core.model import Id, Model, Point


class Lane(Model):
    """Ground that a gun is sweeping, or is waiting to."""

    kind: Literal["suppressive fire", "grazing fire", "fire corridor"]
    weapon: str
    width: float
    outline: tuple[Point, ...] = ()
    """Empty with no map."""
    rounds: int = 0
    hits: int = 0
    braved: tuple[Id, ...] = ()
    """Each rolls against it only once."""


class Scene(Model):
    lanes: dict[Id, Lane] = {}
    """By gunner."""
    terrain: dict[Id, str] = {}
    """By zone, where it is not easy."""
    zero_gee: bool = False
