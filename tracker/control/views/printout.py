"""Sheets and an encounter's summary as simple HTML, laid out to be played from with a pencil."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from math import ceil

from tracker.core.engine.table import AnyTable
from tracker.core.roster.format import PrintedTrack
from tracker.core.state.combatant import Combatant
from tracker.core.text.names import stem

_TABLE = '<table width="100%" border="1" cellspacing="0" cellpadding="{}" style="border-collapse: collapse">'
_SHADED = 'bgcolor="#ececec"'
_SHEET_ACROSS, _SUMMARY_ACROSS = 10, 20
_LONGEST_FIGURE = 12
_WORDS = re.compile(r"[^\W\d].*\s")
_FEW_FIGURES = 4
_MOST_BOXES = 100
_NOTHING = ("", "no", "none", "N/A")


@dataclass(frozen=True)
class _Figures:
    brief: dict[str, str]
    wordy: dict[str, str]
    pieces: list[dict[str, str]]
    """Each piece of gear, with its name first."""


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _joined(text: str) -> str:
    return _text(text).replace(" ", "&nbsp;")


def _table(rows: Iterable[Iterable[str]], padding: int) -> str:
    return _TABLE.format(padding) + "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows) + "</table>"


def _cell(html: str, how: str = 'align="center"') -> str:
    return f'<td valign="middle" {how}>{html}</td>'


def _title(text: str, how: str = "") -> str:
    return _cell(f"<small>{_text(text)}</small>", f'align="center" {_SHADED} {how}')


def _boxes(track: PrintedTrack) -> str:
    if track.boxes > _MOST_BOXES:
        return f"{track.boxes - track.ticked}&nbsp;left:&nbsp;____________"
    marks = "■" * min(track.ticked, track.boxes) + "□" * (track.boxes - track.ticked)
    return " ".join(f"<nobr>{marks[i : i + 5]}</nobr>" for i in range(0, len(marks), 5))


def _tracks(table: AnyTable, combatant: Combatant) -> tuple[list[PrintedTrack], list[PrintedTrack]]:
    """The levels of the wound track, and the rest."""
    tracks = [track for track in table.rules.roster.tracks(table, combatant) if track.boxes > 0]
    return [t for t in tracks if t.level], [t for t in tracks if not t.level]


def _counted(track: PrintedTrack) -> str:
    return f"{track.name} ({track.boxes})"


def _figures(table: AnyTable, combatant: Combatant, *without: str) -> _Figures:
    roster = table.rules.roster
    left_off = {*roster.unprinted, *without}

    def telling(cells: Iterable[tuple[str, str]]) -> dict[str, str]:
        said = ((title, text) for title, text in cells if text not in (*_NOTHING, title))
        return {title: text for title, text in said if left_off.isdisjoint((title, f"{title}: {text}"))}

    written, carried = roster.split(roster.write(table, combatant))
    own = telling((written | roster.worked_out(table, combatant)).items())
    pieces = []
    for piece in carried:
        (kind, name), *rest = roster.printed(piece).items()
        # "Attack dice" is just "Dice" beside the attack's name.
        bare = ((title.removeprefix(f"{kind} "), text) for title, text in telling(rest).items())
        pieces.append({kind: name} | {title[:1].upper() + title[1:]: text for title, text in bare})
    wordy = {title: text for title, text in own.items() if len(text) > _LONGEST_FIGURE or _WORDS.match(text)}
    return _Figures({title: text for title, text in own.items() if title not in wordy}, wordy, pieces)


def _figure(text: str, how: str = "") -> str:
    return _cell(f"<b>{_joined(text)}</b>", f'align="center" {how}')


def _figure_rows(named: Mapping[str, Mapping[str, str]], most: int, padding: int) -> str:
    """Figures under their titles, in tables of even length. Combatants share a row if all match."""
    titles = list(dict.fromkeys(title for figures in named.values() for title in figures))
    count = ceil(len(titles) / most)
    across = ceil(len(titles) / count) if count else 1
    tables = []
    for part in (titles[start : start + across] for start in range(0, len(titles), across)):
        rows = {name: tuple(figures.get(title, "") for title in part) for name, figures in named.items()}
        if len(alike := set(rows.values())) == 1:
            tables.append(_table((map(_title, part), map(_figure, alike.pop())), padding))
        else:
            each = ([_cell(_joined(name), ""), *map(_figure, texts)] for name, texts in rows.items())
            tables.append(_table((map(_title, ("", *part)), *each), padding))
    return "".join(tables)


def _state(table: AnyTable, combatant: Combatant) -> str:
    words = (
        table.out(combatant.id),
        "Hidden" if combatant.hidden else "",
        "Left to player" if combatant.left_to_player else "",
        f"Arrives in round {combatant.arrives}" if combatant.arrives else "",
        *(condition.name for condition in combatant.conditions),
    )
    return ", ".join(dict.fromkeys(filter(None, words)))


def _level_title(level: PrintedTrack, figures: str, how: str = "") -> str:
    return _cell(
        f"<small><b>{_joined(level.name)}</b><br>{figures}</small>", f'align="center" {_SHADED} {how}'
    )


def sheet_html(table: AnyTable, combatant: Combatant) -> str:
    figures, (levels, others) = _figures(table, combatant), _tracks(table, combatant)
    parts = [
        f"<h2>{_text(combatant.name)} <small>· {_text(combatant.side)} · Initiative ______</small></h2>",
        _figure_rows({"": figures.brief}, _SHEET_ACROSS, 3),
    ]
    for kind in table.rules.roster.pieces:
        if alike := [piece for piece in figures.pieces if kind in piece]:
            titles = tuple(dict.fromkeys(name for piece in alike for name in piece))[1:]
            rows = (
                [
                    _cell(f"<b>{_text(piece[kind])}</b>", 'width="22%"'),
                    *(_cell(_text(piece.get(t, ""))) for t in titles),
                ]
                for piece in alike
            )
            parts.append(_table([map(_title, (kind, *titles)), *rows], 3))
    if levels:
        boxes = [_cell(f"<big>{_boxes(level)}</big>") for level in levels]
        heads = (
            _level_title(
                t,
                "<br>".join(_joined(f"{name} {n}") for name, n in t.level),
                f'width="{100 // len(levels)}%"',
            )
            for t in levels
        )
        parts.append(_table((heads, boxes), 2))
    if others:
        lines = (
            [_cell(_text(_counted(t)), 'width="22%"'), _cell(f"<big>{_boxes(t)}</big>", "")] for t in others
        )
        parts.append(_table(lines, 3))
    wordy = figures.wordy | {"Conditions": _state(table, combatant) or "_" * 50, "Notes": combatant.notes}
    return "".join(
        parts + [f"<p><b>{_text(name)}:</b> {_text(text)}</p>" for name, text in wordy.items() if text]
    )


def _piece_line(piece: Mapping[str, str]) -> str:
    (_, name), *figures = piece.items()
    shown = (f"{_joined(title)}&nbsp;<b>{_joined(text)}</b>" for title, text in figures if text != "0")
    return f"<b><u>{_text(name)}</u></b> &nbsp;" + " &nbsp; ".join(shown)


def _who(table: AnyTable, combatant: Combatant, rows: int) -> str:
    place = table.place(combatant.id)
    about = ", ".join(filter(None, (table.space.name(place) if place else "", _state(table, combatant))))
    html = f"<b>{_text(combatant.name)}</b> <small>{_text(about)}</small>"
    return _cell(html, f'width="15%" rowspan="{rows}"')


def _crossing_off(table: AnyTable, kin: Sequence[tuple[Combatant, _Figures]], beside: Sequence[str]) -> str:
    """A row per combatant: the figures in `beside`, then boxes. Ammunition goes under a wound track."""
    levels, others = _tracks(table, kin[0][0])
    room, shares = 80 - 9 * len(beside), [min(track.boxes, 40) + 12 for track in others]
    widths = [f'width="{room * share // sum(shares)}%"' for share in shares[:-1]] + [""]
    titles = [_level_title(t, _joined(" / ".join(str(n) for _, n in t.level))) for t in levels] or [
        _title(_counted(t), w) for t, w in zip(others, widths, strict=False)
    ]
    legend = " / ".join(dict.fromkeys(name for track in levels for name, _ in track.level))
    start = [_title("Init.", 'width="4%"')] if table.rules.turns.has_initiative else []
    rows = [
        [
            *start,
            _title(f"{kin[0][0].side}\n{legend}".strip()),
            *(_title(t, 'width="9%"') for t in beside),
            *(titles or [_title("")]),
        ]
    ]
    order = {who: slot.initiative for slot in reversed(table.encounter.order) for who in slot.members}
    for combatant, figures in kin:
        levels, others = _tracks(table, combatant)
        lines = [[_cell(_boxes(track)) for track in levels or others] or [_cell("")]]
        if levels and others:
            rest = " &nbsp; &nbsp; ".join(f"{_joined(t.name)}&nbsp;{_boxes(t)}" for t in others)
            lines.append([_cell(rest, f'colspan="{len(levels)}"')])
        initiative, tall = order.get(combatant.id), f'rowspan="{len(lines)}"'
        start = []
        if table.rules.turns.has_initiative:
            start.append(_figure("" if initiative is None else str(initiative), tall))
        own = (_figure(figures.brief.get(title, ""), tall) for title in beside)
        rows += [[*start, _who(table, combatant, len(lines)), *own, *lines[0]], *lines[1:]]
    return _table(rows, 1)


def _block(table: AnyTable, kin: Sequence[tuple[Combatant, _Figures]]) -> str:
    shared, named = kin[0][1], {combatant.name: figures.brief for combatant, figures in kin}
    lines = [
        *map(_piece_line, shared.pieces),
        *(f"<u>{_text(title)}</u> &nbsp;{_text(text)}" for title, text in shared.wordy.items()),
    ]
    half = ceil(len(lines) / 2)
    columns = [_cell("<br>".join(part), "") for part in (lines[:half], lines[half:]) if part]
    gear = _table([columns], 2) if lines else ""
    titles = list(dict.fromkeys(title for figures in named.values() for title in figures))
    if len(titles) <= _FEW_FIGURES:
        return _crossing_off(table, kin, titles) + gear
    return _crossing_off(table, kin, ()) + _figure_rows(named, _SUMMARY_ACROSS, 1) + gear


def summary(table: AnyTable) -> list[str]:
    """A heading, then a block for each combatant, the players' first. Copies of one sheet share one."""
    encounter, clock = table.encounter, table.clock
    blocks: dict[str, list[tuple[Combatant, _Figures]]] = {}
    for combatant in sorted(table.everyone(), key=lambda c: not c.player):
        figures = _figures(table, combatant, *table.rules.roster.sheet_only)
        tracks = [(t.name, t.boxes, t.level) for part in _tracks(table, combatant) for t in part]
        key = repr((combatant.side, stem(combatant.name), figures.pieces, figures.wordy, tracks))
        blocks.setdefault(key, []).append((combatant, figures))
    rounds = _boxes(PrintedTrack("", min(_MOST_BOXES, max(10, clock.round + 5)), max(0, clock.round - 1)))
    slots = encounter.order if clock.started else ()
    order = " › ".join(", ".join(table.get(who).name for who in slot.members) for slot in slots)
    heading = (
        f"<h2>{_text(encounter.name)} <small>· {_text(table.campaign.name)} · Round {rounds}</small></h2>"
    )
    if order:
        heading += f"<p><b>Order:</b> {_text(order)}</p>"
    if encounter.notes:
        heading += f"<p>{_text(encounter.notes)}</p>"
    return [heading, *(_block(table, kin) for kin in blocks.values())]
