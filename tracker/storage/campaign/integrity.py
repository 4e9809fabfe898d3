"""Finds what a hand-edited file can get wrong although each value in it is legal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from tracker.core.combat import overview
from tracker.core.engine.rule_tables import shipped_charts
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.board import Cloud, Fire
from tracker.core.state.campaign import AnyCampaign, AnyEncounter
from tracker.rules.registry import rule_set


def _repeated(ids: list[str]) -> str | None:
    return next((key for key, times in Counter(ids).items() if times > 1), None)


def _faults(encounter: AnyEncounter, serial: int) -> Iterator[str]:
    board, everyone = encounter.board, encounter.combatants
    by_id: tuple[Mapping[str, Any], ...] = (everyone, board.zones, board.covers, board.fires, board.clouds)
    for things in by_id:
        for key, thing in things.items():
            number = key.lstrip("abcdefghijklmnopqrstuvwxyz")
            if key != thing.id:
                yield f"“{key}” holds something whose id is “{thing.id}”"
            elif number != key and number.isascii() and number.isdigit() and int(number[:18]) > serial:
                yield f"“{key}” is numbered above the campaign's serial, {serial}"
    if twice := _repeated([slot.id for slot in encounter.order]):
        yield f"the order has “{twice}” twice"
    if _repeated([str(entry.id) for entry in encounter.log]):
        yield "two log entries have the same id"
    for slot in encounter.order:
        if not slot.members:
            yield f"“{slot.id}” is not a proper place in the order"
        yield from (
            f"the order names “{who}”, who is not in it" for who in slot.members if who not in everyone
        )
    if encounter.clock.slot is not None and encounter.slot is None:
        yield f"the turn belongs to “{encounter.clock.slot}”, which is not in the order"
    for c in everyone.values():
        if c.aboard is not None and (c.aboard not in everyone or everyone[c.aboard].aboard is not None):
            yield f"{c.name} is aboard “{c.aboard}”, which cannot carry them"
        if c.cover is not None and c.cover not in board.covers:
            yield f"{c.name} is behind “{c.cover}”, and there is no such cover"
    for link in board.links:
        yield from (
            f"a link leads to “{z}”, which is not a zone" for z in (link.a, link.b) if z not in board.zones
        )
    floors = board.every_floor if board.floors else []
    if _repeated([f.id for f in floors]) or len({f.height for f in floors}) < len(floors):
        yield "two floors have the same id or height"
    for thing, at in (
        *((c, c.at) for c in everyone.values()),
        *((z, z.outline[0]) for z in board.zones.values()),
    ):
        if at and at[2:] and board.floor_at(at[2]) is None:
            yield f"{thing.name} is at a height of {at[2]:g}, where there is no floor"
    hazards: list[Fire | Cloud] = [*board.fires.values(), *board.clouds.values()]
    for each in hazards:
        yield from (
            f"“{each.id}” surrounds “{who}”, who is not in it" for who in each.inside if who not in everyone
        )


def _work_out_display(campaign: AnyCampaign) -> None:
    """Works out all that the window will show, which follows the rule set's own references."""
    table = Table(rule_set(campaign.rules), campaign)
    overview.coming_up(table)
    for combatant in table.everyone():
        overview.row(table, combatant.id)
        table.rules.presenter.weapons(table, combatant.id)
    table.rules.presenter.marks(table, None)


def check_sheets(campaign: AnyCampaign) -> None:
    """Checks the current encounter's sheets. It is slow, so each other encounter waits until it is opened."""
    try:
        _work_out_display(campaign)
    except (Refusal, LookupError, ValueError, ArithmeticError, StopIteration) as error:
        name = campaign.encounter.name
        raise Refusal(f"In {name}, a sheet refers to something that is not there. {error}") from error


def check(campaign: AnyCampaign) -> None:
    """Checks the ids and references of every encounter, and the sheets of the current one."""
    for key, rows in campaign.charts.items():
        if key not in shipped_charts(campaign.rules):
            raise Refusal(f"It changes a table, “{key}”, that these rules do not have.")
        shipped_charts(campaign.rules)[key].edited(rows)
    if twice := _repeated([encounter.id for encounter in campaign.encounters]):
        raise Refusal(f"Two encounters have the id “{twice}”.")
    for encounter in campaign.encounters:
        if fault := next(_faults(encounter, campaign.serial), None):
            raise Refusal(f"In {encounter.name}, {fault}.")
    check_sheets(campaign)
