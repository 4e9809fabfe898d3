"""Single shots, bursts and full auto at one target."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core import dice
from tracker.core.display import Outcome, Preview
from tracker.core.errors import Refusal
from tracker.core.fields import Values
from tracker.core.log import Term, count, ref
from tracker.core.questions import Roll
from tracker.rules.cinematic import arms, damage, ranges
from tracker.rules.cinematic.arms import Wielded
from tracker.rules.cinematic.attack import (
    Attack,
    begin_attack,
    fumbled,
    give_away,
    missed,
    offered_modifiers,
    to_hit,
)
from tracker.rules.cinematic.game import Game
from tracker.rules.cinematic.ranges import POINT_BLANK, Band, BandChoice, Metres
from tracker.rules.cinematic.vehicles import driving

BURST = 3
Rounds = Annotated[int, Field(title="Rounds", ge=1, le=1000)]


class Gunfire(Attack):
    use = "ranged"
    band: BandChoice = None
    range: Metres = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        known = table.has(values.get("target"))
        measured = (
            table.measured(values["who"], values["target"]) is not None if known else table.board.mapped
        )
        return [name for name in super().asks(table, values) if name != "band" or not measured]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = arms.wield(table, values["who"], values.get("weapon"), cls.use)
        target = values["target"] if table.has(values.get("target")) else None
        metres = ranges.distance_to(table, held, target, values.get("range"), None)
        return super().suggest(table, values) | {"band": ranges.band_at(table, held, metres).name}

    def metres(self, table: Game, held: Wielded) -> float:
        return ranges.distance_to(table, held, self.target, self.range, self.band)

    def band_of(self, table: Game, held: Wielded) -> Band:
        return ranges.band_at(table, held, self.metres(table, held))

    def terms(self, table: Game, held: Wielded) -> list[Term]:
        band = self.band_of(table, held)
        return [*self.common_terms(table, held), Term(band.name.capitalize(), band.modifier)]

    def preview(self, table: Game) -> Preview:
        terms = self.terms(table, self.wielded(table))
        summary = self.summary(self.adjusted(terms), self.defence_terms(table))
        return Preview(tuple(terms), offered_modifiers(table, "ranged"), summary)

    def open_fire(self, table: Game, held: Wielded, doing: str) -> tuple[tuple[Term, ...], list[Term]]:
        """Pay for the action and begin its entry. Returns the attack's terms and the defence's."""
        terms, defence = self.adjusted(self.terms(table, held)), self.defence_terms(table)
        metres = self.metres(table, held)
        ranges.warn_if_beyond(table, held, metres)
        if table.measured(held.user, self.target) is None:
            table.remember_range(held.user, self.target, metres)
        elif not table.space.sight(*(table.position(c) or (0, 0) for c in (held.user, self.target))):
            table.warn(f"There is a wall between {ref(self.who)} and {ref(self.target)}.")
        begin_attack(table, held)
        give_away(table, self.who)
        table.begin(f"{ref(self.who)} {doing} {ref(self.target)}")
        return terms, defence

    def riddle(self, table: Game, held: Wielded, hits: int, damage_dice: str = "") -> Outcome:
        table.outcome(count(hits, "hit"), told=count(hits, "hit"))
        hit = self.hit(table, held, damage_dice or held.weapon.damage)
        outcome = damage.inflict(table, held.user, [hit] * hits)
        driving.aftermath(table)
        return outcome


class Shoot(Gunfire):
    verb = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    help = "Single shots, each rolled for. Up to the weapon's ROF make one action."
    key = "S"
    rounds: Rounds = 1

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        weapon = arms.in_hand(table, values)
        return [n for n in super().asks(table, values) if n != "rounds" or (weapon and weapon.rof > 1)]

    def label(self, table: Game) -> str:
        return f"{ref(self.who)}'s shot"

    def preview(self, table: Game) -> Preview:
        preview = super().preview(table)
        if self.band_of(table, self.wielded(table)).name == POINT_BLANK:
            return replace(preview, summary="Point blank: hits unless fumbled, for full damage")
        return preview

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        if self.rounds > held.weapon.rof:
            table.warn(f"The {held.weapon.name}'s ROF is {held.weapon.rof}.")
        point_blank = self.band_of(table, held).name == POINT_BLANK
        arms.spend_rounds(table, held, self.rounds)
        terms, defence = self.open_fire(
            table, held, "shoots at" if self.rounds == 1 else f"fires {self.rounds} shots at"
        )
        shots = []
        for _ in range(self.rounds):
            if point_blank:
                shots.append(self._point_blank(table, held))
            elif not missed(table, self.exchange(table, held, terms, defence)):
                shots.append(self.riddle(table, held, 1))
        return Outcome(any(s.hit for s in shots), sum(s.damage for s in shots), any(s.out for s in shots))

    def _point_blank(self, table: Game, held: Wielded) -> Outcome:
        rolled = table.roll(
            replace(to_hit(held, ()), explodes=False, hint="Only a 1 misses.", faces_only=True)
        )
        if fumbled(table, rolled):
            return Outcome()
        if rolled.called is False:
            table.outcome("miss", told="a miss")
            return Outcome()
        table.step("Attack", text="point blank hits for the most that the dice can show", about=held.user)
        return self.riddle(table, held, 1, str(max(0, dice.parse(held.weapon.damage).highest)))


class Automatic(Gunfire):
    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = arms.in_hand(table, values)
        return super().offered(table, values) and weapon is not None and weapon.rof >= BURST

    def wielded(self, table: Game) -> Wielded:
        held = super().wielded(table)
        if held.weapon.rof < BURST:
            raise Refusal(
                f"The {held.weapon.name} has a ROF of {held.weapon.rof}, too slow for automatic fire."
            )
        return held

    def band_of(self, table: Game, held: Wielded) -> Band:
        band = super().band_of(table, held)
        return ranges.bands(table, held)[1] if band.name == POINT_BLANK else band


class Burst(Automatic):
    verb = "burst"
    aliases = ("bursts",)
    title = "Burst"
    help = "Three rounds on one roll; 1d6/2 of them hit."
    key = "B"

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        arms.spend_rounds(table, held, BURST)
        if missed(table, self.exchange(table, held, *self.open_fire(table, held, "fires a burst at"))):
            return Outcome()
        hits = table.roll(Roll(held.user, "for rounds that hit", "1d6/2", kind="attack"))
        table.step("Hits", hits.terms, about=held.user)
        return self.riddle(table, held, min(BURST, max(1, hits.total)))


class FullAuto(Automatic):
    verb = "auto"
    aliases = ("full auto",)
    title = "Full auto"
    help = "One round hits for each point by which the attack beats the defence."
    key = "F"
    rounds: Annotated[int | None, Field(title="Rounds", ge=1, le=1000)] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = arms.wield(table, values["who"], values.get("weapon"), cls.use)
        return super().suggest(table, values) | {"rounds": full_volley(table, held)}

    def terms(self, table: Game, held: Wielded) -> list[Term]:
        rounds = self.rounds or full_volley(table, held)
        each_ten = table.chart("ranges").named(self.band_of(table, held).name).whole("Each 10 rounds")
        volley = [Term("Volley", rounds // 10 * each_ten)] if rounds >= 10 else []
        return [*super().terms(table, held), *volley]

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        rounds = self.rounds or full_volley(table, held)
        if rounds > held.weapon.rof:
            table.warn(f"The {held.weapon.name}'s ROF is {held.weapon.rof}.")
        terms, defence = self.open_fire(table, held, f"fires {count(rounds, 'round')} at")
        arms.spend_rounds(table, held, rounds)
        exchange = self.exchange(table, held, terms, defence)
        if missed(table, exchange):
            return Outcome()
        hits = exchange.margin or table.amount(held.user, "How many rounds hit?", 1, 1, rounds)
        return self.riddle(table, held, min(hits, rounds))


def full_volley(table: Game, held: Wielded) -> int:
    return min(held.weapon.rof, arms.rounds_left(table, held) or held.weapon.rof)


ACTIONS = (Shoot, Burst, FullAuto)
