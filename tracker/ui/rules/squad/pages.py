"""The pages of the Edit dialog."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.gear import Item
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.forms import Data, Fields, specs_of
from tracker.ui.widgets.basics import heading, label, stack

_STATS = ("strength", "dexterity", "intelligence")
_FIELDS_BY_USE = {
    "ranged weapon": ("range", "wounds", "pierce"),
    "melee weapon": ("wounds", "pierce"),
    "armour": ("against_blows", "against_shots"),
    "jump armour": ("range", "against_blows", "against_shots"),
}


def _item(item: Data, changed: Callable[[], None]) -> QWidget:
    """Shows only the fields that its kind has."""
    by_use = {use: Fields(item, specs_of(Item, *names), 1) for use, names in _FIELDS_BY_USE.items()}

    def show_fields() -> None:
        for use, fields in by_use.items():
            fields.setVisible(use == item["use"])

    kind = Fields(item, specs_of(Item, "use", "weight"), changed=show_fields)
    form = stack(Fields(item, specs_of(Item, "name"), changed=changed), kind, *by_use.values())
    show_fields()
    return form


def add_pages(editor: SheetEditor) -> None:
    points = label(size=12, tone="plain")

    def add_up() -> None:
        spent = sum(value for stat in _STATS if isinstance(value := editor.data[stat], int))
        points.setText(f"{spent} points. A new character usually has 9, with each stat from 1 to 6.")

    add_up()
    editor.page(
        "Character",
        heading("Stats"),
        Fields(editor.data, specs_of(Person, *_STATS), 3, changed=add_up),
        points,
        heading("Harm"),
        Fields(editor.data, specs_of(Person, "wounds", "sealed")),
        heading("Slots"),
        Fields(editor.data, specs_of(Person, "light_slots", "medium_slots", "heavy_slots"), 3),
        label("One item to a slot. A lighter item fits a heavier slot.", 12, "plain"),
    )
    editor.gear_page("Items", "item", _item)
