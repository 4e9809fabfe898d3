"""Single shots, bursts and full auto at one target."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat.ranges import GivenRange, in_sight
from tracker.core.dice import expression
from tracker.core.dice.questions import Roll
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Values
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import collisions, damage, firing, ranges, shotguns, weapons
from tracker.rules.cinematic.mechanics.attack import (
    Attack,
    Exchange,
    begin_attack,
    fumbled,
    give_away,
    missed,
    offered_modifiers,
    to_hit,
)
from tracker.rules.cinematic.mechanics.base_actions import without
from tracker.rules.cinematic.mechanics.firing import BURST
from tracker.rules.cinematic.mechanics.hits import Hit, vehicle_around
from tracker.rules.cinematic.mechanics.ranges import CLOSE, POINT_BLANK, Band, BandChoice
from tracker.rules.cinematic.mechanics.vehicle_damage import sp_now
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.space import air, weightless

GYROJET_METRES = 5
Rounds = Annotated[int, Field(title="Rounds", ge=1, le=1000)]
Exposed = Annotated[
    bool | None,
    Field(title="Exposed", description="Leaning out, or in an open vehicle: it gives them no cover."),
]


class Gunfire(Attack):
    use = "ranged"
    band: BandChoice = None
    range: GivenRange = None
    exposed: Exposed = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        who, target = values["who"], values.get("target", "")
        measured = (
            ranges.measured(table, who, target) is not None if table.has(target) else table.board.mapped
        )
        return without(
            super().asks(table, values), band=measured, exposed=not vehicle_around(table, target, who)
        )

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = weapons.wield(table, values["who"], values.get("weapon"), cls.use)
        target = values["target"] if table.has(values.get("target")) else None
        metres = ranges.distance_to(table, held, target, values.get("range"), None)
        lead = ranges.ahead(table, values["who"], target) if target else None
        facing = {} if lead is None else {"facing": ranges.facing_at(lead)}
        usual = {
            "band": ranges.band_at(table, held, metres).name,
            "exposed": weapons.in_the_saddle(table, target),
        }
        return super().suggest(table, values) | usual | facing

    def shelter(self, table: Game) -> Vehicle | None:
        """The vehicle that the shot must get through."""
        exposed = weapons.in_the_saddle(table, self.target) if self.exposed is None else self.exposed
        return None if exposed else vehicle_around(table, self.target, self.who)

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
        band, enclosed = self.band_of(table, held).name, self.shelter(table) is not None
        hit = super().hit(table, held, exchange)._replace(band=band, enclosed=enclosed)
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
        if craft := self.shelter(table):
            summary += f"; through {craft.ref}'s SP {sp_now(table, craft, self.facing)}"
        return Preview(tuple(terms), offered_modifiers(table, "ranged"), summary)

    def check_reach(self, table: Game, held: Wielded) -> None:
        ranges.warn_if_beyond(table, held, self.metres(table, held))
        on_map = ranges.ahead(table, held.user, self.target) is None
        if on_map and not in_sight(table, held.user, self.target):
            table.warn(f"There is a wall between {ref(self.who)} and {ref(self.target)}.")
        if (around := self.shelter(table)) and (around.suit or around.large):
            table.warn(
                f"{ref(self.target)} is inside {around.ref}, which is built to take the hit. Shoot at that."
            )

    def open_fire(self, table: Game, held: Wielded, doing: str) -> tuple[tuple[Term, ...], list[Term]]:
        """Pay for the action and begin its entry. Returns the attack's terms and the defence's."""
        terms, defence = self.adjusted(self.terms(table, held)), self.defence_terms(table)
        self.check_reach(table, held)
        if ranges.measured(table, held.user, self.target) is None:
            table.remember_range(held.user, self.target, self.metres(table, held))
        begin_attack(table, held)
        give_away(table, self.who)
        table.begin(f"{ref(self.who)} {doing} {ref(self.target)}")
        return terms, defence

    def riddle(self, table: Game, held: Wielded, hit: Hit, hits: int) -> Outcome:
        table.announce(count(hits, "hit"))
        outcome = damage.inflict(table, held.user, [hit] * hits)
        collisions.aftermath(table)
        return outcome


class Shoot(Gunfire):
    verb = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    undo_label = "{who}'s shot"
    help = "Single shots, each rolled for. Up to the weapon's ROF make one action."
    key = "S"
    rounds: Rounds = 1

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        weapon = weapons.in_hand(table, values)
        return [n for n in super().asks(table, values) if n != "rounds" or (weapon and weapon.rof > 1)]

    def preview(self, table: Game) -> Preview:
        preview = super().preview(table)
        if self.band_of(table, self.wielded(table)).name == POINT_BLANK:
            return preview._replace(summary="Point blank: hits unless fumbled, for full damage")
        return preview

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        firing.warn_if_over_rof(table, held, self.rounds)
        weapons.spend_rounds(table, held, self.rounds)
        terms, defence = self.open_fire(
            table, held, "shoots at" if self.rounds == 1 else f"fires {self.rounds} shots at"
        )
        shots: list[Outcome] = []
        while len(shots) < self.rounds and not (shots and weapons.out_of_action(table, held)):
            shots.append(
                self.shot(table, held, (*terms, *firing.shell_terms(held.weapon, len(shots))), defence)
            )
        after_firing(table, held, self.target, sum(not shot.hit for shot in shots))
        return combined(shots)

    def shot(self, table: Game, held: Wielded, terms: tuple[Term, ...], defence: list[Term]) -> Outcome:
        band = self.band_of(table, held)
        if band.name == POINT_BLANK:
            exchange = self._point_blank(table, held)
            most = max(0, expression.parse(held.weapon.damage).highest)
            hit = self.hit(table, held)._replace(dice=str(most))
        else:
            exchange = self.exchange(table, held, terms, defence)
            hit = self.hit(table, held, exchange)
        if held.weapon.special == "shotgun":
            return shotguns.closed(table, held, hit, band, exchange)
        return Outcome() if missed(table, exchange) else self.riddle(table, held, hit, 1)

    def _point_blank(self, table: Game, held: Wielded) -> Exchange:
        rolled = table.roll(
            replace(to_hit(held, ()), explodes=False, hint="Only a 1 misses.", faces_only=True)
        )
        hit = not fumbled(table, held, rolled) and rolled.called is not False
        if hit:
            table.step("Attack", text="point blank hits for the most that the dice can show", about=held.user)
        return Exchange(hit, None, rolled)


def after_firing(table: Game, held: Wielded, target: Id | None, strays: int, volley: bool = False) -> None:
    """In space, rounds that miss find the hull, and the gun pushes back."""
    if table.scene.hull and strays > 0:
        air.stray(table, held.weapon, air.place_of(table, target or held.user), strays)
    if table.scene.zero_gee:
        weightless.recoil(table, held, target, volley)


def combined(shots: list[Outcome]) -> Outcome:
    return Outcome(any(s.hit for s in shots), sum(s.damage for s in shots), any(s.out for s in shots))


class Automatic(Gunfire):
    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return firing.automatic(weapons.in_hand(table, values))

    def wielded(self, table: Game) -> Wielded:
        return firing.require_automatic(super().wielded(table))

    def finish(self, table: Game, held: Wielded, exchange: Exchange, rounds: int, hits: int) -> Outcome:
        outcome = self.riddle(table, held, self.hit(table, held, exchange), hits) if hits else Outcome()
        after_firing(table, held, self.target, rounds - hits, volley=True)
        return outcome

    def band_of(self, table: Game, held: Wielded) -> Band:
        band = super().band_of(table, held)
        return ranges.bands(table, held)[1] if band.name == POINT_BLANK else band


class Burst(Automatic):
    verb = "burst"
    aliases = ("bursts",)
    title = "Burst"
    help = "Three rounds on one roll; 1d6/2 of them hit."
    key = "B"

    def terms(self, table: Game, held: Wielded) -> list[Term]:
        bonus = table.figure("Burst at close or medium range")
        near = self.band_of(table, held).name in (CLOSE, "medium")
        return super().terms(table, held) + ([Term("Burst", bonus)] if bonus and near else [])

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        if firing.overheats(table, held):
            return Outcome()
        weapons.spend_rounds(table, held, BURST)
        exchange = self.exchange(table, held, *self.open_fire(table, held, "fires a burst at"))
        if missed(table, exchange):
            return self.finish(table, held, exchange, BURST, 0)
        hits = table.roll(Roll(held.user, "for rounds that hit", "1d6/2", kind="attack", faces_only=True))
        table.step("Hits", hits.terms, about=held.user)
        return self.finish(table, held, exchange, BURST, min(BURST, max(1, hits.total)))


class FullAuto(Automatic):
    verb = "auto"
    aliases = ("full auto",)
    title = "Full auto"
    help = "One round hits for each point by which the attack beats the defence."
    key = "F"
    rounds: Annotated[int | None, Field(title="Rounds", ge=1, le=1000)] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = weapons.wield(table, values["who"], values.get("weapon"), cls.use)
        return super().suggest(table, values) | {"rounds": firing.full_volley(table, held)}

    def terms(self, table: Game, held: Wielded) -> list[Term]:
        rounds = self.rounds or firing.full_volley(table, held)
        each_ten = table.chart("ranges").named(self.band_of(table, held).name).whole("Each 10 rounds")
        volley = [Term("Volley", rounds // 10 * each_ten)] if rounds >= 10 else []
        return [*super().terms(table, held), *volley]

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        rounds = self.rounds or firing.full_volley(table, held)
        firing.warn_if_over_rof(table, held, rounds)
        if firing.overheats(table, held):
            return Outcome()
        terms, defence = self.open_fire(table, held, f"fires {count(rounds, 'round')} at")
        weapons.spend_rounds(table, held, rounds)
        exchange = self.exchange(table, held, terms, defence)
        hits = 0 if missed(table, exchange) else rounds_hit(table, held, exchange, rounds)
        return self.finish(table, held, exchange, rounds, hits)


def rounds_hit(table: Game, held: Wielded, exchange: Exchange, most: int) -> int:
    if exchange.margin is None:
        return table.amount(held.user, "How many rounds hit?", 1, 1, most)
    return min(most, max(1, exchange.margin))


ACTIONS = (Shoot, Burst, FullAuto)
