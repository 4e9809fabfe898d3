"""What is drawn on the board: sight, terminals, dropped items, and orders as arrows."""

from collections.abc import Iterable, Iterator

from tracker.core.combat.overview import side_ranks
from tracker.core.engine.display import Mark, Tone
from tracker.core.map import geometry
from tracker.core.state.model import Id
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.model.combatant import Kind, Order, Person
from tracker.rules.squad.model.scene import Arrow
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import secrecy

SIGHT, REVEALED, PAST = "Sight", "Arrows", "Last turn"
_TOKEN_EDGE = 0.42
"""Of a square's side. An arrow stops this short of a token, or of the words on an obstacle or a terminal."""


def tone_of(kind: Kind) -> Tone:
    tones: dict[Kind, Tone] = {
        "move": "info",
        "jump": "info",
        "shoot": "bad",
        "strike": "bad",
        "heal": "good",
    }
    return tones.get(kind, "warn")


def shaded(table: Game, places: Iterable[Id], tone: Tone, overlay: str = "") -> Mark:
    half = squares.grid(table).grid.size / 2
    return Mark(
        "squares", tuple(map(table.space.centre, places)), "", tone, half, overlay, hatched=tone == "bad"
    )


def _token_squares(table: Game) -> set[Id]:
    return {squares.where(table, sheet) for sheet in table.fighting() if not sheet.hidden}


def _arrow(table: Game, start: Id, end: Id, tone: Tone, tokens: set[Id]) -> Mark:
    a, b, side = table.space.centre(start), table.space.centre(end), squares.grid(table).grid.size
    if start == end:
        return Mark("circle", (a,), "", tone, side * 0.6)
    filled = end in tokens or end in table.scene.terminals or squares.obstacle(table, end)
    short = _TOKEN_EDGE * side / geometry.distance(a, b) if filled else 0
    return Mark("arrow", (a, geometry.between(b, a, short)), tone=tone)


def of_order(table: Game, sheet: Person, order: Order, *, doubtful: bool = False) -> tuple[Mark, ...]:
    tone = "plain" if doubtful else tone_of(order.kind)
    return _order_marks(table, sheet, order, tone, _token_squares(table))


def _order_marks(table: Game, sheet: Person, order: Order, tone: Tone, tokens: set[Id]) -> tuple[Mark, ...]:
    here = squares.where(table, sheet)
    if not (here and table.space.has(order.square)):
        return ()
    arrow = _arrow(table, here, order.square, tone, tokens)._replace(side=side_ranks(table)[sheet.side])
    return shaded(table, [order.square], tone), arrow


def _revealed(table: Game, arrow: Arrow, tokens: set[Id]) -> Mark:
    mark = _arrow(table, arrow.start, arrow.end, tone_of(arrow.kind), tokens)
    if table.has(arrow.who):
        mark = mark._replace(side=side_ranks(table)[table.get(arrow.who).side])
    if arrow.worked is False:
        mark = mark._replace(shape="line" if mark.shape == "arrow" else mark.shape, tone="plain")
    # Once the next turn is being ordered, they must not pass for its secret orders.
    past = not secrecy.revealed(table)
    return mark._replace(overlay=PAST if past else REVEALED, faint=past, public=True, owner=arrow.who)


def _sight(table: Game, sheet: Person) -> Iterator[Mark]:
    """The squares that they see, with those in range of their longest weapon in another shade."""
    here, reach = squares.where(table, sheet), squares.longest_range(table, sheet)
    if here and not table.out(sheet.id):
        seen = squares.grid(table).seen_from(table.space.centre(here))
        yield shaded(table, seen, "plain", SIGHT)
        yield shaded(table, (place for place in seen if squares.steps(here, place) <= reach), "info", SIGHT)


def _fixtures(table: Game) -> Iterator[Mark]:
    space = table.space
    for square, terminal in table.scene.terminals.items():
        if space.has(square):
            tone: Tone = "good" if terminal.used_by else "warn"
            label = f"{'✓' if terminal.used_by else 'T'}{terminal.difficulty}"
            yield Mark("area", space.outline(square), label, tone, public=True)
    for square, items in table.scene.floor.items():
        if space.has(square):
            badge = Mark("badge", (space.centre(square),), f"◆{len(items)}", "plain")
            seen = [
                i for i in items if not (i.left_by and table.has(i.left_by) and table.get(i.left_by).hidden)
            ]
            if seen:
                yield badge._replace(label=f"◆{len(seen)}", public=True)
            if len(seen) < len(items):
                yield badge


def marks(table: Game, selected: Id | None) -> list[Mark]:
    """The board's marks. This turn's orders replace last turn's arrows, except with nobody selected."""
    if not table.board.grid:
        return []
    tokens = _token_squares(table)
    given: list[Mark] = []
    for sheet in table.fighting():
        if selected and sheet.order and secrecy.may_see(table, sheet):
            given += _order_marks(table, sheet, sheet.order, tone_of(sheet.order.kind), tokens)
    arrows = [a for a in table.scene.arrows if table.space.has(a.start) and table.space.has(a.end)]
    resolving = secrecy.revealed(table)
    drawn = given if given and not resolving else [_revealed(table, arrow, tokens) for arrow in arrows]
    sight = _sight(table, table.get(selected)) if selected and not resolving else ()
    return [*sight, *_fixtures(table), *drawn]
