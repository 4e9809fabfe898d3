"""The steps that every attack takes, and what an attack on one target adds: range, cover and defence."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat import gas
from tracker.core.combat.movement import cover_against
from tracker.core.engine.action import Shown
from tracker.core.engine.display import Outcome
from tracker.core.engine.fields import Rare, Target, Values
from tracker.core.errors import Refusal
from tracker.core.state.board import Cover
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import (
    action_costs,
    checks,
    damage,
    hazards,
    hulls,
    movement,
    ranges,
    stress,
    weapons,
)
from tracker.rules.zones.mechanics.ranges import BandChoice, ZonesAway
from tracker.rules.zones.model.combatant import Vehicle
from tracker.rules.zones.model.conditions import AMBUSHING, helpless
from tracker.rules.zones.model.gear import Band, Weapon
from tracker.rules.zones.model.table import Game, modifier

COVER_KEYS = {"partial": "Partial cover", "full": "Full cover"}
SIZE_KEYS = {"small": "Small target", "large": "Large target"}
"""The keys of the rows for cover and size in the table of modifiers."""


def _asked_to_defend(table: Game, who: Id) -> bool:
    asked = table.settings.defence_asked
    return asked == "everyone" or (asked == "players" and table.get(who).player)


class Attack(checks.PoolAction):
    """`resolve` is the one path. A subclass says how it reaches, who may defend, and what a hit does."""

    shown: ClassVar[Shown] = "bar"
    group = "Attacks"
    key = "S"
    attack = True
    misses_land: ClassVar[bool] = False
    """True for what goes off somewhere even on a miss."""

    def reach(self, table: Game, weapon: Weapon) -> None:
        """Warns if the target is out of reach or sight."""
        raise NotImplementedError

    def defence(self, table: Game, weapon: Weapon) -> checks.Pool | None:
        """The pool of a target who dodges or defends, already paid for."""
        return None

    def land(self, table: Game, weapon: Weapon, successes: int) -> Outcome:
        raise NotImplementedError

    def resolve(self, table: Game, weapon: Weapon, pool: checks.Pool | None) -> Outcome:
        """Plays the attack, in the log entry already begun. With no pool, it hits without a roll."""
        self.reach(table, weapon)
        action_costs.spend(table, self.who, "slow")
        if pool is None:
            return self.land(table, weapon, 1)
        defence = self.defence(table, weapon)
        if pool.full_auto and not weapon.mounted:
            stress.gain(table, self.who, 1, "for full auto")
        thrown = checks.attempt(table, pool, "Attack", push=self.push)
        successes, responses = thrown.successes, {self.who: thrown.response}
        verdict = "miss"
        if successes and defence:
            close = weapon.use == "melee"
            against = checks.attempt(table, defence, "Defence" if close else "Dodge")
            successes = 0 if against.called else max(0, successes - against.successes)
            responses[defence.who], verdict = against.response, "fended off" if close else "dodged"
        if successes:
            verdict = "on target" if self.misses_land else "hit"
        table.announce(verdict)
        emptied = weapons.use_up(table, self.who, weapon, thrown)
        outcome = self.land(table, weapon, successes) if successes or self.misses_land else Outcome()
        for who, response in responses.items():
            stress.report_response(table, who, response)
        if emptied:
            table.begin(f"{ref(self.who)}'s {weapon.name} runs empty", public=table.get(self.who).player)
        return outcome

    def begin_entry(self, table: Game, headline: str, told: str = "") -> None:
        """An attack gives a hidden attacker away."""
        table.update(self.who, hidden=False)
        table.begin(headline, told=told)

    def provoke(self, table: Game, victims: Iterable[Id]) -> None:
        """A player's character gains Stress when their own side attacks them."""
        for victim in map(table.get, victims):
            if victim.player and victim.side == table.get(self.who).side and victim.id != self.who:
                stress.gain(table, victim.id, 1, "for being attacked by their own crew")


class TargetedAttack(Attack):
    words: ClassVar[tuple[str, ...]] = ("target",)
    target: Target
    band: BandChoice = None
    range: ZonesAway = None
    dodge: Annotated[bool, Field(title="Target dodges", description="It costs them a quick action.")] = False
    exposed: Annotated[
        bool, Field(title="Exposed", description="They are leaning out, so the hull does not shield them.")
    ] = False
    dodge_mod: Annotated[
        int, Rare(), Field(title="Defence dice", description="Added to a dodge or a defence.", ge=-30, le=30)
    ] = 0

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        target = values.get("target", "")
        if not table.has(target):
            return without(super().asks(table, values), band=table.board.mapped, exposed=True)
        return without(
            super().asks(table, values),
            band=table.measured(values["who"], target) is not None,
            dodge=_asked_to_defend(table, target),
            exposed=not hulls.shield(table, target),
        )

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        known = table.has(values.get("target")) and ranges.known_band(table, values["who"], values["target"])
        return {"band": known or cls.usual_band(table, values)}

    @classmethod
    def usual_band(cls, table: Game, values: Values) -> Band:
        """The range to assume when neither the map nor the GM has given one."""
        return "adjacent"

    def band_of(self, table: Game) -> Band:
        if table.get(self.target).id == self.who:
            raise Refusal(f"{ref(self.who)} needs someone else to attack.")
        if self.range is not None:
            return ranges.band_of_zones(self.range)
        known = self.band or ranges.known_band(table, self.who, self.target)
        return known or self.usual_band(table, dict(self))

    def struck(self, table: Game) -> Id:
        """The target, or the closed hull between them and the attacker."""
        hull = hulls.shield(table, self.target)
        if hull is None or self.exposed or table.get(self.who).aboard == hull.id:
            return self.target
        return hull.id

    def cover(self, table: Game) -> Cover | None:
        """The target's cover, which is no use against an Adjacent attacker."""
        if self.band_of(table) == "adjacent":
            return None
        return cover_against(table, self.target, table.position(self.who))

    def barrier(self, table: Game) -> Cover | None:
        cover = self.cover(table)
        return cover if cover and cover.level == "full" and COVER_KEYS["full"] not in self.off else None

    def cover_notes(self, table: Game, weapon: Weapon) -> list[str]:
        """For the action bar: what the target's cover does to this attack, besides its modifier."""
        if self.struck(table) != self.target:
            return [f"{ref(self.struck(table))}'s hull takes it"]
        if table.get(self.target).cover is None:
            return []
        if weapon.use == "melee" or self.cover(table) is None:
            return ["cover does not count"]
        hit = self.hit(table, weapon, 1)
        if hit.barrier_ar > hit.damage:
            return ["cover stops it"]
        return [f"cover adds AR {hit.barrier_ar}"] if hit.barrier_ar else []

    def target_terms(self, table: Game) -> list[Term]:
        """What makes the target harder or easier to hit from a distance."""
        cover, size = self.cover(table), table.get(self.struck(table)).size
        situations = [COVER_KEYS[cover.level]] if cover else []
        if size in SIZE_KEYS:
            situations.append(SIZE_KEYS[size])
        if gas.through_smoke(table, self.who, self.target):
            situations.append("Through smoke")
        return [modifier(table, situation) for situation in situations]

    def reach(self, table: Game, weapon: Weapon) -> None:
        """Close in if a blow needs it, and warn if the target is out of reach."""
        band, furthest = self.band_of(table), "adjacent" if weapon.use == "melee" else weapon.furthest
        self.provoke(table, [self.target])
        ranges.remember(table, self.who, self.target, band)
        if (band, furthest) == ("short", "adjacent"):
            movement.close_in(table, self.who, self.target)
            table.step("Closes in", text="from Short to Adjacent, for a quick action", about=self.who)
        elif ranges.bands_beyond(band, furthest):
            table.warn(
                f"{ref(self.target)} is at {band.capitalize()} range, beyond the reach of the {weapon.name}."
            )
        ranges.warn_if_walled_off(table, self.who, self.target)

    def defence(self, table: Game, weapon: Weapon) -> checks.Pool | None:
        """Offer a dodge or defence, paid for before the attack roll. A driver dodges for their vehicle."""
        struck = table.get(self.struck(table))
        target, close = struck, weapon.use == "melee"
        if isinstance(struck, Vehicle):
            target, close = table.get(hulls.at_the_wheel(table, struck)), False
            if not hulls.speed_now(struck) or (target is struck and not struck.crew_dice):
                return None
        skill, verb = ("Close Combat", "defend") if close else ("Mobility", "dodge")
        bar = ""
        if table.get(self.who).has(AMBUSHING):
            bar = f"{target.ref} cannot {verb} in an ambush."
        elif not close and self.barrier(table):
            bar = f"{target.ref} cannot dodge in full cover."
        if self.dodge and bar:
            table.warn(bar)
        if not self.dodge:
            asked = _asked_to_defend(table, target.id)
            able = action_costs.actions_left(target) and not (bar or helpless(target) or table.out(target.id))
            question = f"Does {target.ref} {verb}, for a quick action?"
            if table.app_decides(target.id):
                # It is worth an action only if that leaves them their own attack.
                willing = able and (action_costs.actions_left(target) > 1 or target.turn.slow)
            else:
                willing = asked and able and table.agree(target.id, question, default=False)
            if not willing:
                return None
        action_costs.spend(table, target.id, "quick", any_time=True)
        if isinstance(struck, Vehicle):
            skill, terms = "Piloting", checks.piloting_terms(table, struck, "defence")
        else:
            terms = checks.skill_terms(target, skill, "defence")
        if self.dodge_mod:
            terms.append(Term("Modifier", self.dodge_mod))
        return checks.Pool(target.id, f"{skill} to {verb}", tuple(terms), "defence")

    def hit(self, table: Game, weapon: Weapon, successes: int) -> damage.Hit:
        """Each success after the first adds 1 damage, to a weapon that does any."""
        return damage.Hit(
            self.struck(table),
            weapon.damage,
            weapon.ap,
            weapon.stun,
            extra=successes - 1 if weapon.damage else 0,
            fiery=weapon.fire > 0,
            within=True,
            barrier=None if weapon.use == "melee" else self.barrier(table),
        )

    def land(self, table: Game, weapon: Weapon, successes: int) -> Outcome:
        hit = self.hit(table, weapon, successes)
        outcome = damage.inflict(table, [hit], named=hit.target != self.target)
        if not hit.stopped_by_cover:
            hazards.ignite(table, table.position(self.target), weapon.fire, (hit.target,))
        return outcome
