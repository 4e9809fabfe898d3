"""Sheets and an encounter's summary as simple HTML, laid out to be played from with a pencil."""

from collections.abc import Iterable, Sequence
from html import escape

from tracker.control import shelves
from tracker.core.combatant import Combatant
from tracker.core.roster import Track
from tracker.core.table import AnyTable

MAP_IMAGE = "map.png"
_TABLE = '<table width="100%" border="1" cellspacing="0" cellpadding="3" style="border-collapse: collapse">'
_ACROSS = 8
_MOST_BOXES = 100


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _table(
    titles: Sequence[str], rows: Iterable[Sequence[str]], widths: Sequence[int] = (), *, centred: bool = True
) -> str:
    """`rows` are HTML already."""
    align = ' align="center"' * centred
    sized = [f' width="{width}%"' for width in widths] or [""] * len(titles)
    head = "".join(f'<th bgcolor="#e8e8e8"{w}>{_text(t)}</th>' for t, w in zip(titles, sized, strict=True))
    body = "".join(f"<tr>{''.join(f'<td{align}>{cell}</td>' for cell in cells)}</tr>" for cells in rows)
    return f"{_TABLE}<thead><tr>{head}</tr></thead>{body}</table>"


def _boxes(track: Track) -> str:
    name = _text(track.name).replace(" ", "&nbsp;")
    if track.boxes > _MOST_BOXES:
        return f"{name}&nbsp;{track.boxes - track.ticked}&nbsp;of&nbsp;{track.boxes}:&nbsp;________"
    marks = "■" * min(track.ticked, track.boxes) + "□" * (track.boxes - track.ticked)
    return (
        f"<nobr>{name}&nbsp;"
        + "</nobr> <nobr>".join(marks[i : i + 5] for i in range(0, len(marks), 5))
        + "</nobr>"
    )


def _tracks(table: AnyTable, combatant: Combatant) -> str:
    return " &nbsp; ".join(_boxes(t) for t in table.rules.roster().tracks(table, combatant) if t.boxes > 0)


def _figures(table: AnyTable, combatant: Combatant) -> tuple[dict[str, str], list[dict[str, str]]]:
    roster = table.rules.roster()
    own, pieces = roster.split(roster.write(table, combatant))
    return own | roster.worked_out(table, combatant), pieces


def _state(table: AnyTable, combatant: Combatant) -> str:
    words = (
        table.out(combatant.id),
        "Hidden" * combatant.hidden,
        f"Arrives in round {combatant.arrives}" if combatant.arrives else "",
        *(condition.name for condition in combatant.conditions),
    )
    return ", ".join(dict.fromkeys(filter(None, words)))


def sheet(table: AnyTable, combatant: Combatant) -> str:
    cells, pieces = _figures(table, combatant)
    wordy = {name: text for name, text in cells.items() if len(text) > 16}
    brief = [(name, text) for name, text in cells.items() if name not in wordy]
    parts = [f"<h2>{_text(combatant.name)} <small>· {_text(combatant.side)} · Initiative ______</small></h2>"]
    for start in range(0, len(brief), _ACROSS):
        titles, texts = zip(*(brief + [("", "")] * _ACROSS)[start : start + _ACROSS], strict=True)
        parts.append(
            _table(titles, [[f"<big>{_text(text)}</big>" for text in texts]], [100 // _ACROSS] * _ACROSS)
        )
    for kind in table.rules.roster().pieces:
        if alike := [piece for piece in pieces if kind in piece]:
            titles = tuple(dict.fromkeys(name for piece in alike for name in piece))
            parts.append(_table(titles, ([_text(piece.get(name, "")) for name in titles] for piece in alike)))
    wordy |= {"Conditions": _state(table, combatant) or "_" * 50, "Notes": combatant.notes}
    parts += [f"<p><b>{_text(name)}:</b> {_text(text)}</p>" for name, text in wordy.items() if text]
    return "".join(parts) + f"<p><big>{_tracks(table, combatant)}</big></p>"


def _summary_row(table: AnyTable, combatant: Combatant, initiative: int | None) -> list[str]:
    cells, pieces = _figures(table, combatant)
    usual = {column.name for column in table.rules.roster().columns if column.example}
    lines = [_text(shelves.in_a_line(cells))]
    for piece in pieces:
        (_, name), *figures = piece.items()
        shown = {title: text for title, text in figures if title in usual} or dict(figures)
        lines.append(f"<b>{_text(name)}</b> {_text(shelves.in_a_line(shown))}")
    place = table.place(combatant.id)
    about = (combatant.side, table.space.name(place) if place else "", _state(table, combatant))
    return [
        "" if initiative is None else str(initiative),
        f"<b>{_text(combatant.name)}</b><br>{_text(', '.join(filter(None, about)))}",
        "<br>".join(lines),
        _tracks(table, combatant),
    ]


def summary(table: AnyTable, map_width: int) -> str:
    encounter, clock = table.encounter, table.clock
    order = {who: slot.initiative for slot in reversed(encounter.order) for who in slot.members}
    ranked = dict.fromkeys(
        [*(who for slot in encounter.order for who in slot.members), *encounter.combatants]
    )
    rounds = _boxes(Track("Round", max(10, clock.round + 5), max(0, clock.round - 1)))
    rows = (_summary_row(table, table.get(who), order.get(who)) for who in ranked)
    picture = (
        f'<p align="center"><img src="{MAP_IMAGE}" width="{map_width}"></p>' if table.board.mapped else ""
    )
    return (
        f"<h2>{_text(encounter.name)} <small>· {_text(table.campaign.name)}</small></h2><p>{rounds}</p>"
        + f"<p>{_text(encounter.notes)}</p>" * bool(encounter.notes)
        + _table(("Init.", "Who", "Figures", "To cross off"), rows, (4, 12, 52, 32), centred=False)
        + picture
    )
