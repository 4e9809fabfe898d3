"""What every ranged attack on a target shares: range, walls, and point blank."""

from dataclasses import replace
from typing import Any, ClassVar

from tracker.core.actions.common import without
from tracker.core.combat.ranges import GivenRange
from tracker.core.dice import expression
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values
from tracker.core.state.log import Term, total
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import cover, driving, ranges, weapons
from tracker.rules.cinematic.mechanics.attack import (
    Attack,
    Exchange,
    begin_attack,
    begin_entry,
    fumbled,
    offered_modifiers,
    to_hit,
)
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.ranges import POINT_BLANK, Band, BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.table import Game

GYROJET_METRES = 5


class Gunfire(Attack):
    use: ClassVar[weapons.Use] = "ranged"
    band: BandChoice = None
    range: GivenRange = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        who, target = values["who"], values.get("target", "")
        measured = (
            ranges.measured(table, who, target) is not None if table.has(target) else table.board.mapped
        )
        return without(super().asks(table, values), band=measured)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = weapons.wield(table, values["who"], values.get("weapon"), cls.use)
        target = values["target"] if table.has(values.get("target")) else None
        metres = ranges.distance_to(table, held, target, values.get("range"), None)
        return super().suggest(table, values) | {"band": ranges.band_at(table, held, metres).name}

    def metres(self, table: Game, held: Wielded) -> float:
        return ranges.distance_to(table, held, self.target, self.range, self.band)

    def band_of(self, table: Game, held: Wielded) -> Band:
        return ranges.band_at(table, held, self.metres(table, held))

    def terms(self, table: Game, held: Wielded) -> list[Term]:
        band = self.band_of(table, held)
        reach = [] if table.settings.fixed_difficulties else [Term(band.name.capitalize(), band.modifier)]
        return [*self.common_terms(table, held), *reach]

    def difficulty(self, table: Game, held: Wielded) -> int | None:
        if not table.settings.fixed_difficulties:
            return None
        target = table.get(self.target)
        dodging = (
            isinstance(target, Person) and target.turn.stance == "active dodge" and not self.is_unaware(table)
        )
        return self.band_of(table, held).difficulty + (3 if dodging else 0)

    def hit(self, table: Game, held: Wielded, exchange: Exchange | None = None) -> Hit:
        hit = super().hit(table, held, exchange)._replace(band=self.band_of(table, held).name)
        if held.weapon.ammunition == "gyrojet" and self.metres(table, held) < GYROJET_METRES:
            return hit._replace(factors=(*hit.factors, ("not up to speed", 0.5)))
        return hit

    def preview(self, table: Game) -> Preview:
        held = self.wielded(table)
        terms, difficulty = self.terms(table, held), self.difficulty(table, held)
        summary = self.summary(self.adjusted(terms), self.defence_terms(table))
        if difficulty is not None:
            summary = (
                f"= {total(self.adjusted(terms))} against {difficulty} ({self.band_of(table, held).name})"
            )
        return Preview(
            tuple(terms), offered_modifiers(table, "ranged", held), self.with_protection(table, held, summary)
        )

    def check_reach(self, table: Game, held: Wielded) -> None:
        ranges.warn_if_beyond(table, held, self.metres(table, held))
        if driving.ahead(table, held.user, self.target) is None:
            ranges.warn_if_walled(table, self.who, table.position(self.target), ref(self.target))
        around = cover.vehicle_met(table, self.hit(table, held))
        if around and (around.suit or around.large):
            table.warn(
                f"{ref(self.target)} is inside {around.ref}, which is built to take the hit. Shoot at that."
            )

    def take_aim(self, table: Game, held: Wielded) -> tuple[Term, ...]:
        """The attack's terms. They are read before the action is paid for, which changes them."""
        self.check_reach(table, held)
        if ranges.measured(table, held.user, self.target) is None:
            table.remember_range(held.user, self.target, self.metres(table, held))
        return self.adjusted(self.terms(table, held))

    def open_fire(self, table: Game, held: Wielded, rounds: int, doing: str) -> bool:
        """Pay for the action and begin its entry. Returns False if the gun does not fire."""
        if not begin_attack(table, held, rounds, self.off):
            return False
        begin_entry(table, held, f"{ref(self.who)} {doing} {ref(self.target)}")
        return True

    def single_shot(self, table: Game, held: Wielded, terms: tuple[Term, ...]) -> tuple[Exchange, Hit]:
        """Spend a round and roll for it, against the target as earlier shots have left them."""
        weapons.spend_rounds(table, held, 1)
        if self.band_of(table, held).name != POINT_BLANK:
            exchange = self.exchange(table, held, terms, self.defence_terms(table))
            return exchange, self.hit(table, held, exchange)
        rolled = table.roll(
            replace(to_hit(held, ()), explodes=False, hint="Only a 1 misses.", faces_only=True)
        )
        hit = not fumbled(table, held, rolled) and rolled.called is not False
        if hit:
            table.step("Attack", text="point blank hits for the most that the dice can show", about=held.user)
        most = max(0, expression.parse(held.weapon.damage).highest)
        return Exchange(hit, None, rolled), self.hit(table, held)._replace(dice=str(most))

    def single_shot_preview(self, table: Game, preview: Preview) -> Preview:
        held = self.wielded(table)
        if self.band_of(table, held).name != POINT_BLANK:
            return preview
        summary = "Point blank: hits unless fumbled, for full damage"
        return preview._replace(summary=self.with_protection(table, held, summary))
