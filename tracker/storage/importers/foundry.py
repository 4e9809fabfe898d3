"""Foundry VTT exports and packs. What each record means is the rule set's business."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, explain
from tracker.core.roster.format import RosterFormat
from tracker.core.roster.foundry import Record, dig
from tracker.core.state.library import Template
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.storage import limits
from tracker.storage.importers.found import Found, Progress

_SYSTEM_PATHS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")


def pack_records(lines: Sequence[str], progress: Progress) -> list[Any]:
    """A .db pack only ever grows: a later line replaces or deletes an earlier one of the same id."""
    records: dict[object, Any] = {}
    for number, line in enumerate(lines, 1):
        progress(number / len(lines) / 2)
        record = limits.parse_json(line, number) if line.strip() else None
        if isinstance(record, dict) and "$$indexCreated" not in record:
            key = str(record.get("_id") or number)
            records[key] = None if record.get("$$deleted") else record
            limits.check_rows(len(records))
    return [record for record in records.values() if record]


def _system_of(roster: RosterFormat[Any]) -> str:
    return roster.foundry.id if roster.foundry else ""


def _wrong_rules(table: AnyTable, system: str) -> Refusal:
    own = _system_of(table.rules.roster)
    for key, listed in RULE_SETS.items():
        if system not in ("", own) and system == _system_of(rule_set(key).roster):
            return Refusal(
                f"It is from Foundry's {system} system, which suits a campaign with the {listed.title} rules."
            )
    takes = f"take actors and items of Foundry's {own} system" if own else "have no Foundry system to match"
    return Refusal(f"It has nothing that can be imported. These rules {takes}.")


def read_records(table: AnyTable, raws: Sequence[Any], found: Found, progress: Progress) -> None:
    limits.check_rows(len(raws))
    roster, system, understood = table.rules.roster, "", False
    for index, raw in enumerate(raws):
        progress(0.5 + index / len(raws) / 2)
        if not isinstance(raw, dict):
            continue
        record = Record(raw)
        system = next((str(name) for path in _SYSTEM_PATHS if (name := dig(raw, path))), system)
        try:
            made = roster.foundry.read(table, record) if roster.foundry else None
        except (Refusal, ValidationError) as fault:
            found.problems.append(
                str(fault) if isinstance(fault, Refusal) else f"{record.name}: {explain(fault)}"
            )
            continue
        understood = understood or made is not None or bool(record.left_out)
        if isinstance(made, Template):
            found.templates.append(made)
        elif made is not None:
            found.sheets.append(made.model_dump(mode="json"))
        elif not record.left_out:
            record.leave_out(f"Entries of the type “{record.type}”, which these rules have no use for")
        if made is not None and not raw.get("name"):
            found.filled_in(f"The name {record.name}", f"entry {index + 1}")
        if made is not None and raw.get("effects"):
            record.leave_out("Foundry's active effects")
        found.unused_skills += record.unused_skills
        for what, name in record.defaults:
            found.filled_in(what, name)
        for why, name in (*record.left_out, *(each for item in record.items for each in item.left_out)):
            found.leave_out(why, name)
    if not (understood or found.problems):
        raise _wrong_rules(table, system)
