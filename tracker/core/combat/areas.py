"""Attacks on an area."""

from collections.abc import Iterable, Mapping

from tracker.core.engine.display import Outcome
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.board import Landing
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed


def in_place(table: AnyTable, at: Point | None) -> str:
    """Ends a headline, as in " in the yard". Empty off the map."""
    return f" in {table.space.describe(at)}" if at else ""


def names_or_nobody(caught: Iterable[Id]) -> str:
    return listed(map(ref, caught)) or "nobody"


def require_area(table: AnyTable, given: object, off_map: str) -> None:
    """Refuse an area that has neither a spot nor anyone ticked. `off_map` says what to do without a map."""
    if not given:
        raise Refusal("Pick a spot on the map." if table.board.mapped else off_map)


def recent_landings(table: AnyTable) -> list[Landing]:
    """Those of this round and the last."""
    return [each for each in table.board.landings if 0 <= table.clock.round - each.round <= 1]


def mark_landing(table: AnyTable, at: Point | None, name: str) -> None:
    """Show on the map where something thrown or lobbed came down."""
    if at and table.board.mapped:
        others = (each for each in recent_landings(table) if each.at != at)
        table.update_board(landings=(*others, Landing(at=at, name=name, round=table.clock.round)))


def area_outcome(table: AnyTable, who: Id, hit: bool, harm: Mapping[Id, Outcome]) -> Outcome:
    """What the odds count of an area attack: harm to the other side, and to the attacker's own apart."""
    side = table.get(who).side
    enemies = [outcome for victim, outcome in harm.items() if table.get(victim).side != side]
    friends = any(each.damage or each.out for victim, each in harm.items() if table.get(victim).side == side)
    return Outcome(hit, sum(each.damage for each in enemies), any(each.out for each in enemies), friends)
