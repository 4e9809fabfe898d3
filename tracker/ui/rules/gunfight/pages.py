"""The pages of the Edit dialog for a unit."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QWidget

from tracker.core.dice.questions import Option
from tracker.rules.gunfight.mechanics.hazards import PAYLOADS
from tracker.rules.gunfight.model.combatant import STATS, Unit
from tracker.rules.gunfight.model.conditions import CONDITIONS
from tracker.rules.gunfight.model.gear import Ammo, Armour, Grenade, Item, Weapon
from tracker.rules.gunfight.roster import SKILLS
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.forms import Data, Fields, Levels, specs_of, with_options
from tracker.ui.widgets.basics import heading, label, stack

Changed = Callable[[], None]


def _note(text: str) -> QLabel:
    return label(text, 12, "plain", wrap=True)


def _weapon(item: Data, changed: Changed) -> QWidget:
    def show() -> None:
        for_guns.setVisible(item["use"] == "gun")
        changed()

    for_guns = stack(
        heading("As a gun"),
        Fields(item, specs_of(Weapon, "calibre", "capacity", "accuracy", "per_shot")),
        Fields(item, specs_of(Weapon, "modes"), 1),
        heading("In the magazine"),
        Fields(item, specs_of(Weapon, "ammo", "loaded", "ap")),
        _note("Reloading sets the AP and the damage to those of the new rounds."),
    )
    common = Fields(item, specs_of(Weapon, "name", "use", "skill", "damage"), changed=show)
    made = stack(common, for_guns, gap=14)
    for_guns.setVisible(item["use"] == "gun")
    return made


def _ammunition(item: Data, changed: Changed) -> QWidget:
    fields = Fields(item, specs_of(Ammo, "name", "count", "calibre", "ap", "damage"), changed=changed)
    return stack(fields, _note("Spare rounds. A gun can load any type of its own calibre."))


def _armour(item: Data, changed: Changed) -> QWidget:
    specs = specs_of(Armour, "name", "area", "durability", "full_durability", "ballistics")
    note = _note("The first helmet and the first body piece in the list are worn; the rest are spares.")
    return stack(Fields(item, specs, changed=changed), note)


def _grenade(item: Data, changed: Changed) -> QWidget:
    return Fields(item, with_options(specs_of(Grenade), "gas", PAYLOADS), changed=changed)


def _item(item: Data, changed: Changed) -> QWidget:
    conditions = [Option(kind.name, kind.name) for kind in CONDITIONS]
    return Fields(item, with_options(specs_of(Item), "ends", conditions), changed=changed)


def add_pages(editor: SheetEditor) -> None:
    data = editor.data
    editor.page(
        "Stats and skills",
        Fields(data, specs_of(Unit, *STATS), 5),
        heading("In a fight"),
        Fields(
            data, specs_of(Unit, "full_health", "damage", "visibility", "move_pool", "unarmed", "sealed"), 4
        ),
        Fields(data, specs_of(Unit, "proficient"), 1),
        heading("Skills"),
        Levels(data["skills"], SKILLS.names),
    )
    editor.gear_page("Weapons", "weapon", _weapon)
    editor.gear_page("Ammunition", "ammunition", _ammunition)
    editor.gear_page("Armour", "armour", _armour)
    editor.gear_page("Grenades", "grenade", _grenade)
    editor.gear_page("Items", "item", _item)
