"""The pages of the Edit dialog, for a person, a creature and a vehicle."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.rules.zones.model.combatant import (
    CONSUMABLES,
    SKILLS_BY_ATTRIBUTE,
    Creature,
    Injury,
    Person,
    Vehicle,
)
from tracker.rules.zones.model.gear import PAYLOADS, Signature, Weapon
from tracker.ui import theme
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.forms import Data, Fields, Levels, number_spec, specs_of, with_options
from tracker.ui.panels.sheet.item_list import ItemList
from tracker.ui.widgets.basics import box, heading, label
from tracker.ui.widgets.editors import editor_for

_WIDTHS = {"name": 130, "note": 230, "whole": 44}


def _weapon(item: Data, changed: Callable[[], None]) -> QWidget:
    return Fields(item, with_options(specs_of(Weapon), "payload", PAYLOADS), changed=changed)


def _set_level(levels: Data, name: str, level: object) -> None:
    levels[name] = level
    if level is None:
        del levels[name]


def _attributes_and_skills(data: Data) -> QWidget:
    """Each attribute over its three skills."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    for index, (attribute, skills) in enumerate(SKILLS_BY_ATTRIBUTE.items()):
        for line, name in enumerate((attribute, *skills)):
            levels = data["skills" if line else "attributes"]
            editor = editor_for(number_spec(name, name), partial(_set_level, levels, name))
            editor.present(levels.get(name))
            grid.addWidget(label(name, 12, "plain") if line else label(name, bold=True), line, index * 3)
            grid.addWidget(editor.widget, line, index * 3 + 1)
        grid.setColumnStretch(index * 3 + 2, 1)
    return box(grid)


def _person_pages(editor: SheetEditor, sheet: Person) -> None:
    data = editor.data
    data["attributes"] = {name: sheet.attribute(name) for name in SKILLS_BY_ATTRIBUTE}
    editor.page(
        "Attributes and skills",
        _attributes_and_skills(data),
        heading("Health and nerve"),
        Fields(data, specs_of(Person, "max_health", "damage", "speed", "fixed_resolve", "stress", "size"), 3),
        label("Leave Full Health and Resolve blank to have them worked out.", 12, "plain"),
        Fields(data, specs_of(Person, "android", "mask")),
    )
    editor.gear_page("Weapons", "weapon", _weapon)
    editor.gear_page("Armour", "armour")
    editor.page(
        "Supplies",
        Fields(data, specs_of(Person, "supply", "pack")),
        heading("Counters"),
        Levels(data["consumables"], CONSUMABLES, "counter"),
    )
    editor.page(
        "Injuries",
        ItemList(data["injuries"], Injury, "injury"),
        Fields(data, specs_of(Person, "death_rolls")),
    )


def _attack_table(attacks: list[Data]) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(5)
    for face in range(1, len(attacks) + 1):
        grid.addWidget(label(str(face), bold=True), face, 0)
    for place, spec in enumerate(specs_of(Signature), 1):
        grid.addWidget(label("" if spec.kind == "flag" else spec.title, 12, "plain"), 0, place)
        for face, attack in enumerate(attacks, 1):
            editor = editor_for(spec, partial(attack.__setitem__, spec.name))
            editor.present(attack[spec.name], spec.fixed)
            editor.widget.setAccessibleName(f"{spec.title} {face}")
            if width := _WIDTHS.get(spec.name, _WIDTHS.get(spec.kind)):
                editor.widget.setFixedWidth(theme.px(width))
            grid.addWidget(editor.widget, face, place)
    grid.setColumnStretch(grid.columnCount(), 1)
    return box(grid)


def add_pages(editor: SheetEditor) -> None:
    if isinstance(editor.sheet, Person):
        _person_pages(editor, editor.sheet)
        return
    if isinstance(editor.sheet, Vehicle):
        figures = ("hull", "damage", "ar", "speed", "handling", "seats", "size", "crew_dice", "closed")
        editor.page("Vehicle", Fields(editor.data, specs_of(Vehicle, *figures), 3))
        editor.gear_page("Weapons", "weapon", _weapon)
        return
    names = ("max_health", "damage", "speed", "ar", "fire_ar", "acid", "mobility", "observation", "size")
    editor.page(
        "Creature",
        Fields(editor.data, specs_of(Creature, *names, "horrifying", "sealed"), 4),
        heading("Attacks, on a D6"),
        _attack_table(editor.data["attacks"]),
    )
