"""What an encounter tracks besides its combatants."""

from typing import Literal

from tracker.core.state.model import Id, Model, Point
from tracker.rules.cinematic.model.gear import Weapon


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


class Charge(Model):
    explosive: str
    units: int
    at: Point | None = None
    tamped: bool = False
    factors: tuple[tuple[str, float], ...] = ()
    """What else multiplies its damage, and why."""
    due: int | None = None
    """The tick at whose end its timer runs out."""


class Runner(Model):
    """A vehicle in a chase, and what its driver means to do next."""

    at: int
    """Metres along the track."""
    fleeing: bool = False
    manoeuvre: str = ""
    modifier: int = 0
    rival: Id | None = None
    advantage: bool = False


class Chase(Model):
    kind: Literal["chase", "race", "dogfight"]
    ground: str
    runners: dict[Id, Runner]
    finish: int | None = None


class Mission(Model):
    """A place that indirect fire is being walked onto."""

    at: Point | None = None
    target: Id | None = None
    spotter: Id | None = None
    corrections: int = 0
    zeroed: bool = False


class Shell(Model):
    """A shell or a bomb in flight."""

    gunner: Id
    weapon: Weapon
    at: Point | None = None
    target: Id | None = None
    metres: int
    """The range, or for a bomb the height."""
    due: int
    terms: tuple[tuple[str, int], ...] = ()
    guidance: int = 0
    """The metres of a miss that it can correct."""
    origin: Point | None = None
    """Where it was fired from, so that a short shell falls towards the gun."""


class Compartment(Model):
    volume: float
    pressure: float = 1
    """As a share of the full atmosphere."""
    holes: tuple[int, ...] = ()
    """In inches."""
    oxygen: int | None = None
    """The turns that it will last, if it is running out."""


class Scene(Model):
    lanes: dict[Id, Lane] = {}
    """By gunner."""
    terrain: dict[Id, str] = {}
    """By zone, where it is not easy."""
    zero_gee: bool = False
    charges: dict[Id, Charge] = {}
    chase: Chase | None = None
    missions: tuple[Mission, ...] = ()
    shells: tuple[Shell, ...] = ()
    ecm: Literal["none", "heavy", "near a jammer"] = "none"
    hull: str = ""
    """What keeps the vacuum out; empty where there is none outside."""
    air: dict[Id, Compartment] = {}
    """By zone, once something has happened to it."""
    radiation: str = ""
