"""Placing, throwing and setting off charges."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.actions.map_tools import Where
from tracker.core.combat.areas import names_or_nobody
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.explosives import charges
from tracker.rules.cinematic.mechanics import action_costs, areas, checks
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.model.scene import Charge
from tracker.rules.cinematic.model.table import Game, person

_SKILL = "Demolitions"
_CONFINED_DIFFICULTY = 5
_WEAK_POINT, _TAMPING, _THROWING, _SETTING = "Weak point", "Tamping", "Throwing", "Setting"


def _explosives(table: Game, values: Values) -> list[Option]:
    rows = table.chart("explosives").rows
    return [Option(row.text("Explosive"), f"{row.text('Explosive')} ({row.text('Unit')})") for row in rows]


Explosive = Annotated[str, Pick(_explosives), Field(title="Explosive")]
Units = Annotated[int, Field(title="How much", ge=1, le=110)]
Confined = Annotated[float, Field(title="Confined ×", description="Up to 3 in a tight space.", ge=1, le=3)]


def _preview(table: Game, charge: Charge) -> Preview:
    blast = charges.blast_of(table, charge)
    summary = f"{blast.damage(0)}, halved each {blast.radius:g} m"
    if charge.at is None:
        return Preview(summary=summary)
    names = names_or_nobody(areas.within(table, charge.at, blast.reach))
    return Preview(summary=f"{summary}. Reaches {names}", marks=blast.marks(charge.at))


class Explosion(Action):
    verb = "explosion"
    words = ("at", "explosive", "units")
    title = "Set off explosives"
    help = "A charge that goes off now, with concussion in bands and shrapnel beyond them."
    shown = "fight"
    group = "Explosives"
    at: Where = None
    explosive: Explosive = "Plastique"
    units: Units = 1
    tamped: Annotated[bool, Field(title="Tamped", description="Twice the damage, half as far.")] = False
    weak: Annotated[float, Field(title="Weak point ×", description="From a third up to 3.", ge=0.3, le=3)] = 1
    confined: Confined = 1

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), at=not table.board.mapped)

    def _charge(self) -> Charge:
        factors = (("weak point", self.weak), ("confined", self.confined))
        return Charge(
            explosive=self.explosive, units=self.units, at=self.at, tamped=self.tamped, factors=factors
        )

    def preview(self, table: Game) -> Preview:
        return _preview(table, self._charge())

    def run(self, table: Game) -> None:
        if self.at is None and table.board.mapped:
            raise Refusal("Pick a spot on the map.")
        charges.detonate(table, self._charge())


class PlaceCharge(Personal, Rolling):
    verb = "plant"
    aliases = ("plants",)
    words = ("explosive", "units")
    title = "Plant or throw a charge"
    help = "A Demolitions roll for each step. Without the skill, any failure is a fumble."
    group = "Explosives and artillery"
    at: Where = None
    explosive: Explosive = "Plastique"
    units: Units = 1
    timer: Annotated[
        int | None,
        Unit("turns"),
        Field(title="Timer", description="Blank waits for Detonate.", ge=0, le=100_000),
    ] = None
    weak: Annotated[bool, Field(title="Find a weak point")] = False
    tamp: Annotated[bool, Field(title="Tamp it")] = False
    thrown: Annotated[bool, Field(title="Throw it")] = False
    confined: Annotated[Confined, Rare()] = 1
    difficulty: Annotated[int, Rare(), Field(title="Difficulty", ge=1, le=99)] = 15

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), at=not table.board.mapped)

    def _terms(self, table: Game) -> list[Term]:
        return checks.action_terms(table, self.who, "TECH", _SKILL)

    def _needs(self) -> int:
        return self.difficulty + (_CONFINED_DIFFICULTY if self.confined > 1 else 0)

    def _charge(self, table: Game) -> Charge:
        at: Point | None = self.at or table.position(self.who)
        due = None if self.timer is None else max(1, table.clock.tick) + self.timer
        return Charge(
            explosive=self.explosive, units=self.units, at=at, factors=(("confined", self.confined),), due=due
        )

    def preview(self, table: Game) -> Preview:
        terms, blast = self._terms(table), _preview(table, self._charge(table).but(tamped=self.tamp))
        summary = f"= {total(self.adjusted(terms))} against {self._needs()}. {blast.summary}"
        return Preview(tuple(terms), summary=summary, marks=blast.marks)

    def run(self, table: Game) -> None:
        charge, terms = self._charge(table), self.adjusted(self._terms(table))
        charges.blast_of(table, charge)
        action_costs.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} {'throws' if self.thrown else 'plants'} a charge")
        steps = {
            _WEAK_POINT: self.weak,
            _TAMPING: self.tamp,
            _THROWING: self.thrown,
            _SETTING: not self.thrown,
        }
        for step in (step for step, wanted in steps.items() if wanted):
            checked = checks.check(table, self.who, step, terms, self._needs())
            untrained = not (checked.passed or person(table, self.who).skill(_SKILL))
            fumbled = untrained or checked.rolled.fumble is not None
            if fumbled and table.agree(None, f"{ref(self.who)} fumbles it. Does it go off in their hands?"):
                table.announce("it goes off early")
                charges.detonate(table, charge.but(at=table.position(self.who)))
                return
            charge = self._after(table, charge, step, checked.passed)
        table.update_scene(charges={**table.scene.charges, table.new_id("charge"): charge})
        table.outcome(charges.blast_of(table, charge).working, told="it is in place")

    def _after(self, table: Game, charge: Charge, step: str, passed: bool) -> Charge:
        if step == _TAMPING:
            return charge.but(tamped=passed)
        if step == _WEAK_POINT and passed:
            times = table.amount(None, "The weak point multiplies the damage by", 3, 1, 3)
            return charge.but(factors=(*charge.factors, ("weak point", times)))
        if passed:
            return charge
        if step == _THROWING:
            return charge.but(at=areas.scattered(table, self.who, charge.at)[0])
        return charge.but(factors=(*charge.factors, ("botched", 1 / 3)))


def _placed(table: Game, values: Values) -> list[Option]:
    return [Option(key, charges.describe(table, charge)) for key, charge in table.scene.charges.items()]


class Detonate(Action):
    verb = "detonate"
    words = ("how",)
    title = "Detonate or remove a charge"
    help = "Fire it, make it safe, or roll to see whether strong radio or heat sets it off."
    shown = "fight"
    group = "Explosives"
    charge: Annotated[Id | None, Pick(_placed), Field(title="Charge")] = None
    how: Annotated[Literal["fire it", "radio", "heat", "make safe"], Field(title="What happens")] = "fire it"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(table.scene.charges)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Id | None]:
        return {"charge": next(iter(table.scene.charges), None)}

    def _key(self, table: Game) -> Id:
        key = self.charge or next(iter(table.scene.charges), "")
        if key not in table.scene.charges:
            raise Refusal("There is no such charge in place.")
        return key

    def preview(self, table: Game) -> Preview:
        return _preview(table, table.scene.charges[self._key(table)])

    def run(self, table: Game) -> None:
        key = self._key(table)
        if self.how == "fire it":
            charges.set_off(table, key)
        elif self.how == "make safe":
            charges.remove(table, key)
            table.begin("A charge is made safe", public=False)
        else:
            table.begin(f"A charge is exposed to {self.how}", public=False)
            charges.disturb(table, key, charges.RADIO if self.how == "radio" else charges.FIRE)
            if key in table.scene.charges:
                table.outcome("nothing happens")


ACTIONS = (Explosion, Detonate, PlaceCharge)
