"""The map hooks: range labels, what a move costs, and the kinds of cover."""

import math
from collections.abc import Sequence

from tracker.core.combat import vehicles
from tracker.core.combat.movement import move_freely
from tracker.core.engine.display import Mark
from tracker.core.engine.hooks import MapRules
from tracker.core.map import geometry
from tracker.core.state.board import Cover
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import action_costs, hulls, ranges, weapons
from tracker.rules.zones.mechanics.movement import cost, loom
from tracker.rules.zones.model.combatant import Fighter, Vehicle
from tracker.rules.zones.model.table import Game


class ZonesMap(MapRules[Fighter, Game]):
    ranges_are_measured = False
    cover_numbers = ("AR", "")

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        zones, band = ranges.zones_between(table, a, b), ranges.band_between(table, a, b)
        parts, weapon = [band.capitalize()], weapons.in_hand(table, {"who": who})
        if zones and band != "adjacent":
            parts.append(count(zones, "zone"))
        if weapon and weapon.use != "melee" and ranges.bands_beyond(band, weapon.furthest):
            parts.append("out of range")
        if table.settings.inches:
            parts.insert(0, f"{geometry.distance(a, b) / ranges.INCH_METRES:.0f} in")
        return " · ".join(parts)

    def ruler(self, table: Game) -> tuple[str, float]:
        return ("in", ranges.INCH_METRES) if table.settings.inches else (self.unit, 1)

    def reach(self, table: Game, who: Id) -> Sequence[Mark]:
        sheet, at, place = table.get(who), table.position(who), table.place(who)
        each = hulls.speed_now(sheet) if isinstance(sheet, Vehicle) else 1
        if at is None or not each:
            return ()
        if place is None or ranges.is_measured(table, at, at):
            # Distance is rounded to the nearest zone, so an action reaches half a zone further.
            radii = ((n, (n * each + 0.5) * ranges.ZONE_METRES) for n in (1, 2))
            return [Mark("circle", (at,), count(n, "action"), "plain", r, faint=True) for n, r in radii]
        costs = ((zone, math.ceil(steps / each)) for zone, steps in table.space.steps_from(place).items())
        return [
            Mark("area", table.space.outline(z), count(n, "action"), "plain", faint=True)
            for z, n in costs
            if 0 < n <= 2
        ]

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        actions = cost(table, who, route)
        return f"{table.space.describe(route[-1])} · {count(actions, 'quick action') if actions else 'free'}"

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        """Only the one whose turn it is pays, or a driver on theirs; anyone else is shifted by the GM."""
        sheet, payer = table.get(who), who
        if isinstance(sheet, Vehicle):
            payer = hulls.at_the_wheel(table, sheet)
            if table.acting(payer) and not hulls.speed_now(sheet):
                table.warn(f"{sheet.ref} cannot move.")
        actions = cost(table, who, route) if table.acting(payer) else 0
        left = action_costs.actions_left(table.get(payer))
        if 0 < left < actions:
            table.warn(f"That move takes {actions} actions, and {ref(payer)} has {left}.")
        for _ in range(min(actions, left) or actions):
            action_costs.spend(table, payer, "quick", moving=True)
        before = ranges.adjacent_to(table, who)
        move_freely(table, who, route)
        loom(table, who, [other for other in ranges.adjacent_to(table, who) if other not in before])

    def takes_cover(self, table: Game, who: Id) -> bool:
        return not vehicles.is_vehicle(table, who)

    def token_size(self, combatant: Fighter) -> tuple[float, float] | None:
        if isinstance(combatant, Vehicle):
            return (4.5, 2.2) if combatant.size == "large" else (2.4, 1.2)
        return None

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        rows = table.chart("cover").rows
        figures = (
            {"name": r.text("Cover"), "level": r.text("Gives"), "protection": r.whole("AR")} for r in rows
        )
        return [Cover.model_validate({"id": "", **each}) for each in figures]
