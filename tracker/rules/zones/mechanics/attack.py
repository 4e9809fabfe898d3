"""What every attack on one target shares: range, cover, and the dodge or defence against it."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from tracker.core.combat import gas
from tracker.core.combat.movement import cover_against
from tracker.core.combat.ranges import in_sight
from tracker.core.engine.action import Shown
from tracker.core.engine.fields import Target, Values
from tracker.core.errors import Refusal
from tracker.core.state.board import Cover
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs, checks, movement, ranges, stress
from tracker.rules.zones.mechanics.ranges import BandChoice, ZonesAway
from tracker.rules.zones.model.conditions import AMBUSHING, helpless
from tracker.rules.zones.model.gear import Band
from tracker.rules.zones.model.settings import Game, modifier

COVER_KEYS = {"partial": "Partial cover", "full": "Full cover"}
"""The keys of the rows for cover in the table of modifiers."""


def _asked_to_defend(table: Game, who: Id) -> bool:
    asked = table.settings.defence_asked
    return asked == "everyone" or (asked == "players" and table.get(who).player)


class Attack(checks.PoolAction):
    shown: ClassVar[Shown] = "bar"
    group = "Attacks"
    words: ClassVar[tuple[str, ...]] = ("target",)
    key = "S"
    attack = True
    target: Target
    band: BandChoice = None
    range: ZonesAway = None
    dodge: Annotated[bool, Field(title="Target dodges", description="It costs them a quick action.")] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        target = values.get("target", "")
        measured = (
            table.measured(values["who"], target) is not None if table.has(target) else table.board.mapped
        )
        needless = {"band": measured, "dodge": table.has(target) and _asked_to_defend(table, target)}
        return [name for name in super().asks(table, values) if not needless.get(name)]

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

    def cover(self, table: Game) -> Cover | None:
        """The target's cover, which is no use against an Adjacent attacker."""
        if self.band_of(table) == "adjacent":
            return None
        return cover_against(table, self.target, table.position(self.who))

    def barrier(self, table: Game) -> Cover | None:
        cover = self.cover(table)
        return cover if cover and cover.level == "full" and COVER_KEYS["full"] not in self.off else None

    def target_terms(self, table: Game) -> list[Term]:
        """What makes the target harder or easier to hit from a distance."""
        cover, size = self.cover(table), table.get(self.target).size
        situations = [COVER_KEYS[cover.level]] if cover else []
        if size != "normal":
            situations.append(f"{size.capitalize()} target")
        if gas.through_smoke(table, self.who, self.target):
            situations.append("Through smoke")
        return [modifier(table, situation) for situation in situations]

    def reach(self, table: Game, furthest: Band, what: str) -> None:
        """Close in if a blow needs it, and warn if the target is out of reach."""
        band = self.band_of(table)
        ranges.remember(table, self.who, self.target, band)
        if (band, furthest) == ("short", "adjacent"):
            movement.close_in(table, self.who, self.target)
            table.step("Closes in", text="from Short to Adjacent, for a quick action", about=self.who)
        elif ranges.bands_beyond(band, furthest):
            table.warn(f"{ref(self.target)} is at {band.capitalize()} range, beyond the reach of the {what}.")
        if not in_sight(table, self.who, self.target):
            table.warn(f"There is a wall between {ref(self.who)} and {ref(self.target)}.")

    def open(self, table: Game, doing: str) -> None:
        table.update(self.who, hidden=False)
        table.begin(f"{ref(self.who)} {doing} {ref(self.target)}")
        target = table.get(self.target)
        if target.player and target.side == table.get(self.who).side:
            stress.gain(table, self.target, 1, "for being attacked by their own crew")

    def declare_defence(self, table: Game, *, close: bool) -> bool:
        """Whether the target dodges or defends. It is paid for before the attack is rolled."""
        target, verb = table.get(self.target), "defend" if close else "dodge"
        bar = ""
        if table.get(self.who).has(AMBUSHING):
            bar = f"{target.ref} cannot {verb} in an ambush."
        elif not close and self.barrier(table):
            bar = f"{target.ref} cannot dodge in full cover."
        if self.dodge and bar:
            table.warn(bar)
        if not self.dodge:
            asked = _asked_to_defend(table, self.target)
            able = action_costs.actions_left(target) and not (
                bar or helpless(target) or table.out(self.target)
            )
            question = f"Does {target.ref} {verb}, for a quick action?"
            if not (asked and able and table.agree(self.target, question, default=False)):
                return False
        action_costs.spend(table, self.target, "quick", any_time=True)
        return True

    def after_defence(self, table: Game, successes: int, defending: bool, *, close: bool) -> int:
        """Each of the target's successes cancels one. Logs a miss if none is left."""
        miss = "miss"
        if successes and defending:
            skill, label = ("Close Combat", "Defence") if close else ("Mobility", "Dodge")
            terms = tuple(checks.skill_terms(table.get(self.target), skill, "defence"))
            pool = checks.Pool(self.target, f"{skill} to {'defend' if close else 'dodge'}", terms, "defence")
            thrown = checks.attempt(table, pool, label)
            successes = 0 if thrown.called else max(0, successes - thrown.successes)
            miss = "fended off" if close else "dodged"
        table.announce("hit" if successes else miss)
        return successes
