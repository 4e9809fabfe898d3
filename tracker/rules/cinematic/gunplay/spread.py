"""One action at several targets: full auto, an autoshotgun's shells, and a shotgun on open choke."""

import math
from dataclasses import replace
from itertools import combinations, islice
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat.weapons import WeaponChoice
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Pick, Unit, Values, targets
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.actions.attacks import (
    Exposed,
    FullAuto,
    Gunfire,
    Rounds,
    Shoot,
    after_firing,
    combined,
    rounds_hit,
)
from tracker.rules.cinematic.gunplay import lanes
from tracker.rules.cinematic.mechanics import (
    areas,
    checks,
    collisions,
    damage,
    firing,
    ranges,
    shotguns,
    weapons,
)
from tracker.rules.cinematic.mechanics.attack import begin_attack, give_away, offered_modifiers
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, vehicle_around
from tracker.rules.cinematic.mechanics.ranges import BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.game import Game, is_person

Targets = Annotated[tuple[Id, ...], Pick(targets, combatants=True)]


class AtSeveral(Rolling):
    words = ("targets",)
    group = "Attacks"
    attack = True
    targets: Annotated[Targets, Field(title="Targets")] = ()
    weapon: WeaponChoice = None
    rounds: Annotated[int | None, Field(title="Rounds", ge=1, le=1000)] = None
    band: BandChoice = None
    exposed: Exposed = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        unused = ["band", "bystanders"] if table.position(values["who"]) else []
        if not any(vehicle_around(table, who, values["who"]) for who in values.get("targets") or ()):
            unused.append("exposed")
        return [name for name in super().asks(table, values) if name not in unused]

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
        shared = self.model_dump(include={"who", "weapon", "band", "off", "extra"})
        shared["exposed"] = self.exposed or None
        return [shared | {"target": target} for target in dict.fromkeys(self.targets)]

    def volley(self, table: Game, held: Wielded) -> int:
        return self.rounds or firing.full_volley(table, held)

    def open_fire(self, table: Game, held: Wielded, noun: str) -> None:
        rounds = self.volley(table, held)
        firing.warn_if_over_rof(table, held, rounds)
        weapons.spend_rounds(table, held, rounds)
        begin_attack(table, held)
        give_away(table, self.who)
        table.begin(f"{ref(self.who)} spreads {count(rounds, noun)} over {listed(map(ref, self.targets))}")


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
        attacks = [FullAuto(**fields, rounds=self.rounds) for fields in self.each()]
        return attacks[0].wielded(table), attacks

    def _in_the_way(self, table: Game) -> list[Id]:
        spots = [at for who in self.targets if (at := table.position(who))]
        between = (
            who
            for who in areas.in_the_open(table)
            if (at := table.position(who))
            and any(geometry.distance_to_line(at, a, b) <= 1 for a, b in combinations(spots, 2))
        )
        others = dict.fromkeys([*self.bystanders, *between])
        return [who for who in others if who not in (self.who, *self.targets) and is_person(table, who)]

    def preview(self, table: Game) -> Preview:
        held, attacks = self._attacks(table)
        summary = f"At most {count(self._most_each(table, held), 'hit')} each"
        if others := self._in_the_way(table):
            summary += f"; in the way: {listed(map(ref, others))}"
        return Preview(tuple(attacks[0].terms(table, held)), offered_modifiers(table, "ranged"), summary)

    def run(self, table: Game) -> Outcome:
        held, attacks = self._attacks(table)
        rounds, most = self.volley(table, held), self._most_each(table, held)
        if not most:
            raise Refusal(f"{count(rounds, 'round')} over that much ground would hit nobody.")
        if firing.overheats(table, held):
            return Outcome()
        asks = [
            a.rolls(table, held, a.adjusted(a.terms(table, held)), a.defence_terms(table)) for a in attacks
        ]
        self.open_fire(table, held, "round")
        for attack, ask in zip(attacks, asks, strict=True):
            ask[0] = replace(ask[0], purpose=f"to hit {ref(attack.target)}")
        rolls = iter(checks.roll_with_luck(table, [roll for ask in asks for roll in ask]))
        hits: list[Hit] = []
        for attack, ask in zip(attacks, asks, strict=True):
            exchange = attack.judge(table, held, *islice(rolls, len(ask)))
            landed = rounds_hit(table, held, exchange, most) if exchange.hit else 0
            table.step(ref(attack.target), text=f"{count(landed, 'hit')}, of at most {most}")
            hits += [attack.hit(table, held, exchange)] * landed
        value = int(rounds / max(1, self._metres(table)))
        hits += lanes.duck(table, held, self._in_the_way(table), value, rounds - len(hits))
        table.announce(count(len(hits), "hit"))
        tallies: Tallies = {}
        damage.land(table, held.user, hits, tallies)
        outcome = damage.conclude(table, tallies)
        collisions.aftermath(table)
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
        attacks = [Shoot(**fields) for fields in self.each()]
        held = attacks[0].wielded(table)
        if not firing.autoshotgun(held.weapon):
            raise Refusal(f"The {held.weapon.name} is not an autoshotgun.")
        aims = [(a, a.adjusted(a.terms(table, held)), a.defence_terms(table)) for a in attacks]
        shells = self.volley(table, held)
        self.open_fire(table, held, "shell")
        shots: list[Outcome] = []
        while len(shots) < shells and not (shots and weapons.out_of_action(table, held)):
            attack, terms, defence = aims[len(shots) % len(aims)]
            table.begin(f"Shell {len(shots) + 1}, at {ref(attack.target)}")
            shots.append(
                attack.shot(table, held, (*terms, *firing.shell_terms(held.weapon, len(shots))), defence)
            )
        after_firing(table, held, self.targets[0], sum(not s.hit for s in shots), volley=True)
        return combined(shots)


class OpenChoke(Gunfire):
    verb = "open choke"
    title = "Shoot on open choke"
    help = "Everyone in the pattern is hit. It widens and weakens with range, and a miss scatters."
    shown = "more"
    rounds: Rounds = 1

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.special == "shotgun" and super().offered(table, values)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return [name for name in super().asks(table, values) if name not in ("location", "exposed")]

    def _pattern(self, table: Game, held: Wielded) -> tuple[float, str]:
        """Its radius and its damage."""
        if held.weapon.special != "shotgun":
            raise Refusal(f"The {held.weapon.name} is not a shotgun.")
        band = ranges.band_at(table, held, self.metres(table, held))
        width = table.chart("shotguns").named(band.name).number("Width (m)")
        return width / 2, shotguns.damage_at(table, band, held.weapon.damage)

    def preview(self, table: Game) -> Preview:
        (radius, dice), at = self._pattern(table, self.wielded(table)), table.position(self.target)
        preview, words = super().preview(table), f"{2 * radius:g} m wide, {dice}"
        marks = (Mark("circle", (at,), words, "bad", radius),) if at else ()
        return preview._replace(summary=f"{preview.summary}; {words}", marks=marks)

    def run(self, table: Game) -> Outcome:
        held = self.wielded(table)
        radius, dice = self._pattern(table, held)
        firing.warn_if_over_rof(table, held, self.rounds)
        weapons.spend_rounds(table, held, self.rounds)
        terms, defence = self.open_fire(table, held, "fires on open choke at")
        shots: list[Outcome] = []
        while len(shots) < self.rounds and not (shots and weapons.out_of_action(table, held)):
            cascade: tuple[Term, ...] = firing.shell_terms(held.weapon, len(shots))
            exchange = self.exchange(table, held, (*terms, *cascade), defence)
            centre, astray = table.position(self.target), 0
            if not exchange.hit:
                centre, astray = areas.scattered(table, held.user, centre)
            within = (
                areas.caught(table, centre, radius)
                if centre
                else areas.ticked(table, self.target, radius, astray)
            )
            model = self.hit(table, held, exchange)._replace(dice=dice, rated=dice, location="")
            victims = [who for who in within if who != self.who]
            shots.append(areas.explode(table, held.user, model, victims, table.position(self.who)))
        after_firing(table, held, self.target, sum(not shot.hit for shot in shots))
        return combined(shots)


ACTIONS = (Spray, SpreadShells, OpenChoke)
