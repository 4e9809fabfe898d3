"""The pages of the Edit dialog, for a person and for a vehicle."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.core.fields import fields_of
from tracker.core.questions import Option
from tracker.rules.cinematic.gear import LOCATIONS, Armour, Weapon
from tracker.rules.cinematic.payloads import PAYLOADS
from tracker.rules.cinematic.person import STAT_DEFAULT, STATS, Person
from tracker.rules.cinematic.vehicles.model import FACINGS, Vehicle
from tracker.ui.kit.basics import box, column, heading, label
from tracker.ui.sheets.editor import SheetEditor
from tracker.ui.sheets.forms import Data, Fields, Levels, number_spec, specs_of, with_options


def _by_location(data: Data) -> Fields:
    return Fields(data, [number_spec(at, at.capitalize()) for at in LOCATIONS], 3, sparse=True)


def _weapon(mounted: bool, item: Data, changed: Callable[[], None]) -> QWidget:
    payloads = (Option("", "None"), *PAYLOADS)
    specs = [with_options(spec, payloads) if spec.name == "payload" else spec for spec in specs_of(Weapon)]
    return Fields(item, [spec for spec in specs if mounted or spec.name != "in_turret"], changed=changed)


def _armour(item: Data, changed: Callable[[], None]) -> QWidget:
    note = label("List the pieces from the inside out. Layers on one location combine.", 12, "plain")
    return box(
        column(
            Fields(item, specs_of(Armour), 3, changed=changed),
            heading("SP"),
            _by_location(item["sp"]),
            note,
            gap=10,
        )
    )


def _person_pages(editor: SheetEditor) -> None:
    data, fields = editor.data, fields_of(Person)
    data["stats"] = dict.fromkeys(STATS, STAT_DEFAULT) | data["stats"]
    skills = (row.text("Skill") for row in editor.session.table.chart("skills").rows)
    stats = Fields(data["stats"], [number_spec(stat, stat) for stat in STATS], 7, sparse=True)
    editor.page(
        "Stats and skills",
        stats,
        Fields(data, specs_of(Person), 3),
        heading("Skills"),
        Levels(data["skills"], skills),
    )
    editor.gear_page("Weapons", "weapon", partial(_weapon, False))
    editor.gear_page("Armour", "armour", _armour)
    editor.page(
        "Wounds",
        Fields(data, [replace(fields["wounds"], title="Wounds in all")]),
        heading("Wounds by location"),
        _by_location(data["damage_at"]),
        heading("SP lost"),
        _by_location(data["ablation"]),
        Fields(data, [replace(fields["lost"], title="Destroyed")], 1),
    )


def add_pages(editor: SheetEditor) -> None:
    if isinstance(editor.sheet, Person):
        _person_pages(editor)
        return
    editor.page(
        "Vehicle",
        Fields(
            editor.data, [*specs_of(Vehicle), replace(fields_of(Vehicle)["ablation"], title="SP lost")], 3
        ),
        heading("SP by facing"),
        label("Leave these blank for the usual shares of the SP above.", 12, "plain"),
        Fields(editor.data["sp_facing"], [number_spec(f, f.capitalize()) for f in FACINGS], 5, sparse=True),
    )
    editor.gear_page("Weapons", "weapon", partial(_weapon, True))
