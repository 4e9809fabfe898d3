"""One action at several targets: full auto, and an autoshotgun's shells."""

import math
from dataclasses import replace
from itertools import combinations, cycle, islice
from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat.ranges import GivenRange
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Pick, Unit, Values, targets
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.actions.attacks import FullAuto, Shoot, after_firing, shot_by_shot
from tracker.rules.cinematic.gunplay import lanes
from tracker.rules.cinematic.mechanics import checks, damage, firing, layers, weapons
from tracker.rules.cinematic.mechanics.attack import (
    Exposed,
    FacingChoice,
    begin_attack,
    begin_entry,
    offered_modifiers,
    without_vehicle_fields,
)
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.outcomes import names
from tracker.rules.cinematic.mechanics.ranges import BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.table import Game

Targets = Annotated[tuple[Id, ...], Pick(targets, combatants=True)]


class AtSeveral(Rolling):
    words = ("targets",)
    group = "Attacks"
    attack = True
    targets: Annotated[Targets, Field(title="Targets")] = ()
    weapon: WeaponChoice = None
    rounds: Annotated[int | None, Field(title="Rounds", ge=1, le=1000)] = None
    band: BandChoice = None
    range: GivenRange = None
    facing: FacingChoice = None
    exposed: Exposed = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        placed = table.position(values["who"])
        names = without(super().asks(table, values), band=placed, bystanders=placed)
        return without_vehicle_fields(table, names, values["who"], values.get("targets") or ())

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = weapons.wield(table, values["who"], values.get("weapon"), "ranged")
        return {"rounds": firing.full_volley(table, held)}

    def each(self) -> list[dict[str, Any]]:
        """The fields of an attack on each target alone."""
        if not self.targets:
            raise Refusal("Tick who is fired at.")
        if self.who in self.targets:
            raise Refusal("An attack needs someone else as its target.")
        shared = self.model_dump(include={"who", "weapon", "band", "range", "facing", "off", "extra"})
        shared["exposed"] = self.exposed or None
        return [shared | {"target": target} for target in dict.fromkeys(self.targets)]

    def volley(self, table: Game, held: Wielded) -> int:
        return self.rounds or firing.full_volley(table, held)

    def open_fire(self, table: Game, held: Wielded, noun: str) -> bool:
        """Pay for the action and begin its entry. Returns False if the gun does not fire."""
        rounds = self.volley(table, held)
        if not begin_attack(table, held, rounds, self.off):
            return False
        begin_entry(table, held, f"{ref(self.who)} sprays {names(list(self.targets))}")
        table.step("Volley", text=count(rounds, noun), about=held.user)
        return True


class Spray(AtSeveral):
    verb = "spray"
    aliases = ("sprays",)
    title = "Full auto at several"
    help = "The rounds are shared over the gap between the targets, and anyone in it must duck."
    span: Annotated[float | None, Unit(), Field(title="End to end", ge=0, le=1000)] = None
    bystanders: Annotated[Targets, Field(title="Between them")] = ()

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return firing.automatic(weapons.in_hand(table, values))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return super().suggest(table, values) | {"span": _span(table, values.get("targets", ()))}

    def _metres(self, table: Game) -> float:
        return _span(table, self.targets) if self.span is None else self.span

    def _most_each(self, table: Game, held: Wielded) -> int:
        return self.volley(table, held) // max(math.floor(self._metres(table)) + 2, len(self.targets))

    def _attacks(self, table: Game) -> tuple[Wielded, list[FullAuto]]:
        attacks = [FullAuto(**fields, rounds=self.rounds).as_declared(table) for fields in self.each()]
        return attacks[0].wielded(table), attacks

    def _in_the_way(self, table: Game) -> list[Id]:
        spots = [at for who in self.targets if (at := table.position(who))]

        def between(at: Point) -> bool:
            return any(geometry.distance_to_line(at, a, b) <= 1 for a, b in combinations(spots, 2))

        others = lanes.under_fire(table, self.who, between, self.bystanders)
        return [who for who in others if who not in self.targets]

    def preview(self, table: Game) -> Preview:
        held, attacks = self._attacks(table)
        summary = f"At most {count(self._most_each(table, held), 'hit')} each"
        if others := self._in_the_way(table):
            summary += f"; in the way: {listed(map(ref, others))}"
        for attack in attacks:
            if protection := layers.describe(table, attack.hit(table, held)):
                summary += f". {ref(attack.target)}: {protection}"
        return Preview(
            tuple(attacks[0].terms(table, held)), offered_modifiers(table, "ranged", held), summary
        )

    def run(self, table: Game) -> Outcome:
        held, attacks = self._attacks(table)
        rounds, most = self.volley(table, held), self._most_each(table, held)
        if not most:
            raise Refusal(f"{count(rounds, 'round')} over that much ground would hit nobody.")
        asks = [a.rolls(table, held, a.take_aim(table, held), a.defence_terms(table)) for a in attacks]
        if not self.open_fire(table, held, "round"):
            return Outcome()
        for attack, ask in zip(attacks, asks, strict=True):
            ask[0] = replace(ask[0], purpose=f"to hit {ref(attack.target)}")
        rolls = iter(checks.roll_with_luck(table, [roll for ask in asks for roll in ask]))
        hits: list[Hit] = []
        for passed, (attack, ask) in enumerate(zip(attacks, asks, strict=True)):
            exchange = attack.judge(table, held, *islice(rolls, len(ask)))
            if weapons.out_of_action(table, held):
                # The gun stops with the first round of this target's share.
                rounds = rounds * passed // len(attacks) + 1
                break
            if exchange.hit:
                hits += [attack.hit(table, held, exchange)] * attack.rounds_that_hit(
                    table, held, exchange, most
                )
            else:
                table.step(f"Hits on {ref(attack.target)}", text="none")
        else:
            value = int(rounds / max(1, self._metres(table)))
            hits += lanes.duck(table, held, self._in_the_way(table), value, rounds - len(hits))
        weapons.spend_rounds(table, held, rounds)
        table.announce(count(len(hits), "hit") if hits else "no hits")
        outcome = damage.deal(table, held.user, hits)
        after_firing(table, held, self.targets[0], rounds - len(hits), volley=True)
        return outcome


def _span(table: Game, who: tuple[Id, ...]) -> float:
    gaps = (table.measured(a, b) for a, b in combinations(filter(table.has, who), 2))
    return max((gap for gap in gaps if gap is not None), default=max(0, len(who) - 1))


class SpreadShells(AtSeveral):
    verb = "shells"
    title = "Shells at several"
    help = "An autoshotgun's shells go to each target in turn, each 2 harder than the last."

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and firing.autoshotgun(weapon)

    def preview(self, table: Game) -> Preview:
        return Shoot(**self.each()[0]).preview(table)

    def run(self, table: Game) -> Outcome:
        attacks = [Shoot(**fields).as_declared(table) for fields in self.each()]
        held = attacks[0].wielded(table)
        if not firing.autoshotgun(held.weapon):
            raise Refusal(f"The {held.weapon.name} is not an autoshotgun.")
        aims = [(attack, attack.take_aim(table, held)) for attack in attacks]
        shells = list(islice(cycle(aims), self.volley(table, held)))
        if not self.open_fire(table, held, "shell"):
            return Outcome()
        return shot_by_shot(table, held, shells, volley=True)


ACTIONS = (Spray, SpreadShells)
