"""The map hooks: range labels, what a move costs, and the kinds of cover."""

from collections.abc import Sequence

from tracker.core.combat import vehicles
from tracker.core.combat.movement import describe_length, move_freely
from tracker.core.engine.display import Mark
from tracker.core.engine.hooks import MapRules
from tracker.core.state.board import Cover
from tracker.core.state.model import Call, Id, Point
from tracker.rules.cinematic.gunplay import lanes
from tracker.rules.cinematic.mechanics import driving, ranges, stats, weapons
from tracker.rules.cinematic.mechanics import movement as pace
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.table import Fighter, Game
from tracker.rules.cinematic.model.vehicle import Vehicle

_TOKEN_SIZES = {"cycle": (2.4, 1.2), "drone": (1.0, 1.0), "powered armour": (1.5, 1.5)}


class CinematicMap(MapRules[Fighter, Game]):
    cover_numbers = ("SP", "SDP")

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        metres, held = table.space.distance(a, b), weapons.within_reach(table, who)[:1] if who else []
        if not held or held[0].weapon.use == "melee":
            return self.length(metres)
        beyond = metres > ranges.bands(table, held[0])[-1].reach
        band = "Out of range" if beyond else ranges.band_at(table, held[0], metres).name.capitalize()
        return f"{self.length(metres)} · {band}"

    def reach(self, table: Game, who: Id) -> Sequence[Mark]:
        sheet, at = table.get(who), table.position(who)
        if at is None or not isinstance(sheet, Person):
            return ()
        ma = stats.stat(table, sheet, "MA")
        left = (("Walk", ma - sheet.turn.moved), ("Run", 3 * ma - sheet.turn.moved))
        return [
            Mark("circle", (at,), f"{gait} {self.length(m)}", "plain", m, faint=True)
            for gait, m in left
            if m > 0
        ]

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return describe_length(table, who, route) + pace.describe(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        with pace.moving(table, who, route):
            move_freely(table, who, route)

    def outdated(self, table: Game, attack: Call) -> tuple[str, ...]:
        """In a chase, the track gives the facing and the range. On the map, a heading gives the facing."""
        who = str(attack.values.get("who"))
        chasing = table.has(who) and driving.runner_of(table, table.get(who).aboard or who)
        if chasing:
            return ("facing", "band", "range")
        origin = table.position(who) if table.has(who) else None
        sides = (vehicles.side_shown(table, craft.id, origin) for craft in vehicles.all_vehicles(table))
        return ("facing",) if any(sides) else ()

    def stepped(self, table: Game, who: Id, before: Point | None) -> bool:
        return lanes.stepped(table, who, before)

    def takes_cover(self, table: Game, who: Id) -> bool:
        return isinstance(table.get(who), Person)

    def token_size(self, combatant: Fighter) -> tuple[float, float] | None:
        if isinstance(combatant, Vehicle):
            return _TOKEN_SIZES.get(combatant.craft, (7, 3.4) if combatant.large else (4.5, 2.2))
        return None

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        covers = []
        for row in table.chart("cover").rows:
            sp, sdp = row.whole("SP"), row.whole("SDP")
            cover = Cover(id="", name=row.text("Cover"), protection=sp, durability=sdp, full_durability=sdp)
            covers.append(cover.but(level=row.text("Gives")))
        return covers
