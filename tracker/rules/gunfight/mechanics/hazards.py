"""What fire and gas do to a unit, and the tool that puts obstacles on the grid."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.core.actions.map_tools import PlaceCover
from tracker.core.combat import conditions, gas
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Who
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud, Count
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.rules.gunfight.mechanics import checks, damage
from tracker.rules.gunfight.model.settings import Game, our_figure

PAYLOADS = tuple(Option(name, gas.payload_name(name)) for name in (gas.SMOKE, "tear", "poison", "sleep"))


def burn(table: Game, who: Id, fir: int) -> None:
    damage.lose_health(table, who, damage.roll_damage(table, None, f"{fir}d6"))


def breathe(table: Game, victims: Sequence[Id], payload: str, strength: int) -> None:
    dv = our_figure(table, "Gas DV, plus its strength") + strength
    for who in (who for who in victims if table.get(who).sealed):
        table.step(ref(who), text="is sealed against it", about=who)
    breathing = [who for who in victims if not table.get(who).sealed]
    saves = table.roll_all(_save(table, who, payload, strength, dv) for who in breathing)
    for who, rolled in zip(breathing, saves, strict=True):
        if rolled.owed:
            continue
        if checks.judge(table, ref(who), rolled, dv):
            table.outcome(f"{ref(who)} resists", told=f"{ref(who)} resists")
        else:
            _succumb(table, who, payload)


def _save(table: Game, who: Id, payload: str, strength: int, dv: int) -> Roll:
    roll = checks.against(who, "to resist the gas", checks.stat_terms(table.get(who), "fortitude"), dv)
    later = Resist(who=who, payload=payload, strength=strength).call()
    return replace(roll, kind="save", owed_as=("Gas save", later))


def _succumb(table: Game, who: Id, payload: str) -> None:
    row = table.chart("gases").named(payload)
    if name := row.text("Condition"):
        conditions.apply(table, who, name, until=conditions.for_turns(table, who, max(1, row.whole("Turns"))))
        table.outcome(f"{ref(who)} is {name.lower()}", told=f"{ref(who)} is {name.lower()}")
    if row.text("Damage") != "0":
        damage.lose_health(table, who, damage.roll_damage(table, None, row.text("Damage")), name=True)


class Resist(Action):
    """A save against gas that was left owed."""

    verb = "resist"
    title = "Gas save"
    shown = "elsewhere"
    who: Who
    payload: Name
    strength: Count = 0

    def run(self, table: Game) -> None:
        gas.announce_contact(table, f"{ref(self.who)} breathes", self.payload)
        breathe(table, [self.who], self.payload, self.strength)


class PlaceObstacle(PlaceCover):
    aliases = ("obstacle",)
    title = "Obstacle"
    undo_label = "placing an obstacle"
    help = "Click a square, or drag across several. All but the waist-high ones block sight."


ACTIONS = (PlaceObstacle, Resist)


class GunfightHazards(HazardRules[Game]):
    payloads = PAYLOADS

    def burn(self, table: Game, who: Id, fir: int) -> None:
        burn(table, who, fir)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathe(table, victims, cloud.payload, cloud.strength)
