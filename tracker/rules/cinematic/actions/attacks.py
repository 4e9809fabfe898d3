"""Single shots, bursts and full auto at one target."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.dice.questions import Roll
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Values
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.explosives import charges
from tracker.rules.cinematic.mechanics import damage, firing, ranges, shotguns, weapons
from tracker.rules.cinematic.mechanics.attack import Exchange, missed
from tracker.rules.cinematic.mechanics.firing import BURST
from tracker.rules.cinematic.mechanics.gunfire import Gunfire
from tracker.rules.cinematic.mechanics.ranges import CLOSE, POINT_BLANK, Band
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.table import Game
from tracker.rules.cinematic.space import air, weightless

Rounds = Annotated[int, Field(title="Rounds", ge=1, le=1000)]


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
        return without(super().asks(table, values), rounds=weapon is None or weapon.rof == 1)

    def preview(self, table: Game) -> Preview:
        return self.single_shot_preview(table, super().preview(table))

    def run(self, table: Game) -> Outcome:
        shoot, held = self.as_declared(table), self.wielded(table)
        terms = self.take_aim(table, held)
        doing = "shoots at" if self.rounds == 1 else f"fires {self.rounds} shots at"
        if not self.open_fire(table, held, self.rounds, doing):
            return Outcome()
        return shot_by_shot(table, held, [(shoot, terms)] * self.rounds)


def shot_by_shot(
    table: Game, held: Wielded, shots: list[tuple[Shoot, tuple[Term, ...]]], *, volley: bool = False
) -> Outcome:
    """Roll and settle each shot with its own terms. Stops early if the gun or the gunner is out of action."""
    targets = list(dict.fromkeys(shoot.target for shoot, _ in shots))
    dealt = damage.ActionDamage(table, held.user, about=None if len(targets) > 1 else targets[0])
    fired: list[Exchange] = []
    for shoot, terms in shots:
        if fired and weapons.out_of_action(table, held):
            break
        if len(shots) > 1:
            table.step(f"Shot {len(fired) + 1}", text=f"at {ref(shoot.target)}", about=held.user)
        exchange, hit = shoot.single_shot(table, held, (*terms, *firing.shell_terms(held.weapon, len(fired))))
        fired.append(exchange)
        if held.weapon.special == "shotgun":
            dealt.land(shotguns.closed(table, held, hit, shoot.band_of(table, held), exchange))
        elif exchange.hit:
            dealt.land([hit])
    hits = sum(exchange.hit for exchange in fired)
    grazes = sum(map(shotguns.grazes, fired)) if held.weapon.special == "shotgun" else 0
    if hits:
        table.announce(count(hits, "hit"))
    if grazes:
        table.announce("a graze" if grazes == 1 else count(grazes, "graze"))
    if not (hits or grazes) and all(exchange.attack.fumble is None for exchange in fired):
        table.outcome("miss", told="a miss")
    outcome = dealt.finish()
    after_firing(table, held, targets[0], len(fired) - hits - grazes, volley)
    return outcome


def after_firing(table: Game, held: Wielded, target: Id | None, strays: int, volley: bool = False) -> None:
    """Side effects of firing: microwaves on charges, stray rounds on the hull, and recoil in zero gee."""
    if held.weapon.special == "microwaver":
        charges.microwave(table, held.user, target or held.user)
    if table.scene.hull and strays > 0:
        air.stray(table, held.weapon, air.place_of(table, target or held.user), strays)
    weightless.recoil(table, held, target, volley)


class Automatic(Gunfire):
    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return firing.automatic(weapons.in_hand(table, values))

    def wielded(self, table: Game) -> Wielded:
        return firing.require_automatic(super().wielded(table))

    def rounds_that_hit(self, table: Game, held: Wielded, exchange: Exchange, most: int) -> int:
        raise NotImplementedError

    def volley(self, table: Game, rounds: int, doing: str) -> Outcome:
        """Fire all the rounds on one attack roll."""
        held = self.wielded(table)
        terms, defence = self.take_aim(table, held), self.defence_terms(table)
        auto = self.as_declared(table)
        if not self.open_fire(table, held, rounds, doing):
            return Outcome()
        exchange = auto.exchange(table, held, terms, defence)
        fired = firing.spend_volley(table, held, rounds)
        hits, outcome = 0, Outcome()
        if not missed(table, exchange):
            hits = self.rounds_that_hit(table, held, exchange, rounds)
            table.announce(count(hits, "hit"))
            outcome = damage.deal(
                table, held.user, [self.hit(table, held, exchange)] * hits, about=self.target
            )
        after_firing(table, held, self.target, fired - hits, volley=True)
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

    def rounds_that_hit(self, table: Game, held: Wielded, exchange: Exchange, most: int) -> int:
        hits = table.roll(Roll(held.user, "for rounds that hit", "1d6/2", kind="attack", faces_only=True))
        table.step("Hits", hits.terms, about=held.user)
        return min(most, max(1, hits.total))

    def run(self, table: Game) -> Outcome:
        return self.volley(table, BURST, "fires a burst at")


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

    def rounds_that_hit(self, table: Game, held: Wielded, exchange: Exchange, most: int) -> int:
        if exchange.margin is None:
            return table.amount(held.user, "How many rounds hit?", 1, 1, most)
        hits = min(most, max(1, exchange.margin))
        limit = f", but at most {most}" if exchange.margin > most else ""
        table.step(f"Hits on {ref(self.target)}", text=f"{max(1, exchange.margin)} for the margin{limit}")
        return hits

    def run(self, table: Game) -> Outcome:
        rounds = self.rounds or firing.full_volley(table, self.wielded(table))
        return self.volley(table, rounds, f"fires {count(rounds, 'round')} at")


ACTIONS = (Shoot, Burst, FullAuto)
