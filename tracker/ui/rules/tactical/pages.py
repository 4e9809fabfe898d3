"""The pages of the Edit dialog."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.rules.tactical.actions.checks import known_skills
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.gear import Weapon
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.forms import Data, Fields, Levels, specs_of
from tracker.ui.widgets.basics import heading, stack


def _weapon(item: Data, changed: Callable[[], None]) -> QWidget:
    def fields(*names: str, across: int = 2) -> Fields:
        return Fields(item, specs_of(Weapon, *names), across, changed=changed)

    parts = (
        fields("name", "skill", "range", "state"),
        heading("Attacking"),
        fields("use_dc", "damage"),
        heading("Throwing"),
        fields("bulk", "throw_dc"),
        heading("Ammunition, if it is counted"),
        fields("holds", "fired"),
        heading("As a grenade"),
        fields("blast", "gas", "count", across=3),
        heading("Keywords"),
        fields("two_handed", "thrown", "improvised", "unmitigated", across=4),
    )
    return stack(*parts)


def add_pages(editor: SheetEditor) -> None:
    editor.page(
        "Character",
        heading("Attributes"),
        Fields(editor.data, specs_of(Person, "physique", "reflexes", "sealed"), 3),
        heading("Harm"),
        Fields(editor.data, specs_of(Person, "wounds", "down_at", "stress"), 3),
        heading("Skill ranks"),
        Levels(editor.data["skills"], known_skills(editor.session.table)),
    )
    editor.gear_page("Weapons", "weapon", _weapon)
    editor.gear_page("Armour", "armour")
