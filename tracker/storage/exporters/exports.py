"""The zones and the library as CSV, and the log as Markdown."""

import re
from pathlib import Path
from typing import Any

from tracker.core.combat.fire import fires_in
from tracker.core.engine.library import sheet_from
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.roster.format import RosterFormat
from tracker.core.state.campaign import AnyEncounter
from tracker.core.state.library import Template
from tracker.core.state.log import working
from tracker.storage.atomic import write_atomically
from tracker.storage.rosters import as_csv


def zones_csv(table: AnyTable) -> str:
    space = table.space
    rows = [
        {
            "Name": space.name(place),
            "FIR": str(max((each.fir for each in fires_in(table, place)), default=0)),
            "Neighbours": "; ".join(sorted(map(space.name, space.neighbours(place)))),
        }
        for place in space.places()
    ]
    return as_csv(rows, ["Name", "FIR", "Neighbours"])


def template_cells(table: AnyTable, template: Template) -> dict[str, str]:
    """Its figures under the roster's column names. A squad or a piece of cover has none."""
    rules = table.rules
    roster: RosterFormat[Any] = rules.roster
    if template.kind in rules.schema.gear:
        return roster.write_gear(template)
    if template.kind not in rules.schema.kinds:
        return {}
    sheet = rules.schema.combatant.validate_python(sheet_from(table, template))
    return roster.write(table, sheet) | ({"Notes": sheet.notes} if sheet.notes else {})


def library_csv(table: AnyTable) -> str:
    rows = [
        {**cells, "Kind": template.kind, "Name": template.name}
        for template in table.campaign.library
        if (cells := template_cells(table, template))
    ]
    return as_csv(rows, ["Kind", "Name"])


def write(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be saved: {error.strerror}.") from error


def _plain(text: str) -> str:
    """Escaped, so that a name stays text in any Markdown viewer."""
    return re.sub(r"([\\`*_\[\]<>&|~#])", r"\\\1", " ".join(text.split()))


def log_markdown(encounter: AnyEncounter) -> str:
    lines, round_shown = [f"# {_plain(encounter.name)}"], -1
    for entry in encounter.log:
        if entry.round != round_shown:
            round_shown = entry.round
            lines += ["", f"## Round {entry.round}" if entry.round else "## Before the fight", ""]
        lines.append(f"- **{_plain(encounter.named(entry.summary))}**")
        lines += [
            f"  - *{_plain(encounter.named(s.label))}*: {_plain(encounter.named(working(s)))}"
            for s in entry.steps
        ]
    return "\n".join(lines) + "\n"
