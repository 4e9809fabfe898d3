"""Changes made at the table that are not actions, because they reach beyond one encounter."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.control.play.controller import Controller
from tracker.core.combat import turns
from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import refusing_invalid


@contextmanager
def changing(controller: Controller, label: str) -> Iterator[AnyTable]:
    """A transaction: all changes to the table become one undo step, or none if there is a refusal."""
    table: AnyTable = Table(controller.rules, controller.campaign)
    before = table.encounter
    with refusing_invalid():
        yield table
        turns.settle(table)
    controller.change(
        label, table.campaign if table.encounter is before and not table.entries else table.result()
    )
