"""The zones and the library as CSV, and the log as Markdown."""

import re

from tracker.core.log import working
from tracker.core.state import AnyEncounter
from tracker.core.table import AnyTable
from tracker.storage.rosters import as_csv


def zones_csv(table: AnyTable) -> str:
    space, fires = table.space, table.board.fires
    rows = [
        {
            "Name": space.name(place),
            "FIR": str(fires[place].fir if place in fires else 0),
            "Neighbours": "; ".join(sorted(map(space.name, space.neighbours(place)))),
        }
        for place in space.places()
    ]
    return as_csv(rows, ["Name", "FIR", "Neighbours"])


def library_csv(table: AnyTable) -> str:
    rules, rows = table.rules, []
    for template in table.campaign.library:
        cells = {}
        if template.kind in rules.gear:
            cells = rules.roster().write_gear(template)
        elif template.kind in rules.kinds:
            cells = rules.roster().write(
                table, rules.new_combatant("", template.name, template.kind).but(**template.data)
            )
        rows.append({**cells, "Kind": template.kind, "Name": template.name})
    return as_csv(rows, ["Kind", "Name"])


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
