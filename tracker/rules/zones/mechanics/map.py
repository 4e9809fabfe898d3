"""Distance, movement and cover."""

from collections.abc import Sequence

from tracker.core.engine.hooks import MapRules
from tracker.core.state.board import Cover
from tracker.core.state.model import Id, Point
from tracker.rules.zones.mechanics import movement as moves
from tracker.rules.zones.mechanics import ranges
from tracker.rules.zones.mechanics import weapons as arms
from tracker.rules.zones.model.combatant import Fighter
from tracker.rules.zones.model.settings import Game


class ZonesMap(MapRules[Fighter, Game]):
    cover_numbers = ("AR", "")

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        weapon, text = arms.in_hand(table, {"who": who}), ranges.describe(table, a, b)
        beyond = (
            weapon
            and weapon.use != "melee"
            and ranges.bands_beyond(ranges.band_between(table, a, b), weapon.furthest)
        )
        return f"{text} · out of range" if beyond else text

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return moves.describe(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        moves.move(table, who, route)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return [
            Cover.model_validate(
                {
                    "id": "",
                    "name": row.text("Cover"),
                    "level": row.text("Gives"),
                    "protection": row.whole("AR"),
                }
            )
            for row in table.chart("cover").rows
        ]
