"""The pages of the Edit dialog, for a person and for a vehicle."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.rules.cinematic.mechanics.payloads import PAYLOADS
from tracker.rules.cinematic.model.combatant import PRINTED_STATS, STAT_DEFAULT, STATS, Move, Person
from tracker.rules.cinematic.model.gear import LOCATIONS, Armour, Implant, Weapon
from tracker.rules.cinematic.model.vehicle import FACINGS, Vehicle
from tracker.rules.cinematic.roster.guesses import guess_weapon
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.forms import Data, Fields, Levels, number_specs, specs_of, with_options
from tracker.ui.widgets.basics import heading, label, stack

_BONUS_STATS = ("REF", "BODY", "COOL", "MA", "INT")
_BONUSES = (*_BONUS_STATS, "Attack", "Defence", "Initiative", "Saves", "Checks", "Notice")
_MOUNTED_ONLY = ("in_turret", "limb")


def _titled(model: type[Person | Vehicle], **titles: str) -> list[FieldSpec]:
    return [fields_of(model)[name]._replace(title=title) for name, title in titles.items()]


def _by_location(data: Data) -> Fields:
    return Fields(data, number_specs(LOCATIONS, str.capitalize), 3, sparse=True)


def _weapon(mounted: bool, item: Data, changed: Callable[[], None]) -> QWidget:
    def follow() -> None:
        """A new use, or a new name for a blank one, brings the figures that an import would guess."""
        used_otherwise = item["use"] != last["use"]
        if used_otherwise or (blank and item["name"] != last["name"]):
            guess = guess_weapon(item["name"], use=item["use"] if used_otherwise else "")
            item.update(
                {field: value for field, value in guess.items() if field not in typed or used_otherwise}
            )
            fields.refresh()
        else:
            typed.update(field for field in item if item[field] != last[field])
        last.update(item)
        changed()

    blank = item == Weapon(name="Weapon").model_dump(mode="json")
    last, typed = dict(item), set[str]()
    specs = [spec for spec in specs_of(Weapon) if mounted or spec.name not in _MOUNTED_ONLY]
    fields = Fields(item, with_options(specs, "payload", PAYLOADS), changed=follow)
    return fields


def _armour(item: Data, changed: Callable[[], None]) -> QWidget:
    note = label("List the pieces from the inside out. Layers on one location combine.", 12, "plain")
    own = Fields(item, specs_of(Armour), 3, changed=changed)
    return stack(own, heading("SP"), _by_location(item["sp"]), note)


def _implant(item: Data, changed: Callable[[], None]) -> QWidget:
    own = Fields(item, specs_of(Implant), changed=changed)
    bonuses = Levels(item["bonuses"], _BONUSES)
    return stack(own, heading("Bonuses"), bonuses, heading("SP"), _by_location(item["sp"]))


def _rarer_pages(editor: SheetEditor) -> None:
    data = editor.data
    editor.page(
        "Style and load",
        heading("Martial arts bonuses"),
        Fields(data["style"], number_specs(get_args(Move), str.capitalize), 6, sparse=True),
        heading("Encumbrance from gear"),
        Fields(data, _titled(Person, burdens="Carrying", carried="Heavy gear (kg)"), 1),
    )
    background = _titled(
        Person,
        origin="Background",
        stomach="Space sickness",
        zero_gee_rolls="Zero-gee rolls made",
        weightless_days="Days without gravity",
        rads="Lifetime rads",
        fresh_rads="Rads since the last check",
    )
    editor.page("Space", Fields(data, background))


def _person_pages(editor: SheetEditor) -> None:
    data = editor.data
    data["stats"] = dict.fromkeys(STATS, STAT_DEFAULT) | data["stats"]
    skills = (row.text("Skill") for row in editor.session.table.chart("skills").rows)
    stats = Fields(data["stats"], number_specs(PRINTED_STATS), 5, sparse=True)
    others, levels = Fields(data, specs_of(Person), 3), Levels(data["skills"], skills)
    editor.page("Stats and skills", stats, others, heading("Skills"), levels)
    editor.gear_page("Weapons", "weapon", partial(_weapon, False))
    editor.gear_page("Armour", "armour", _armour)
    editor.gear_page("Cyberware", "cyberware", _implant)
    editor.page(
        "Wounds",
        Fields(
            data, _titled(Person, wounds="Wounds in all", concussion="Concussion", height="Metres climbed"), 3
        ),
        heading("Wounds by location"),
        _by_location(data["damage_at"]),
        heading("SP lost"),
        _by_location(data["ablation"]),
        Fields(data, _titled(Person, lost="Destroyed"), 1),
    )
    _rarer_pages(editor)


def add_pages(editor: SheetEditor) -> None:
    if isinstance(editor.sheet, Person):
        _person_pages(editor)
        return
    editor.page(
        "Vehicle",
        Fields(editor.data, [*specs_of(Vehicle), *_titled(Vehicle, ablation="SP lost all round")], 3),
        Fields(editor.data, _titled(Vehicle, drone="As a drone"), 1),
        heading("SP by facing"),
        label("Leave these blank for the usual shares of the SP above.", 12, "plain"),
        Fields(editor.data["sp_facing"], number_specs(FACINGS, str.capitalize), 5, sparse=True),
        heading("SP lost by facing"),
        Fields(editor.data["wear"], number_specs(FACINGS, str.capitalize), 5, sparse=True),
    )
    editor.gear_page("Weapons", "weapon", partial(_weapon, True))
