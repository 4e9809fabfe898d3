"""Asks for a new campaign's name and rule set."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from tracker.rules.registry import DEFAULT, RULE_SETS
from tracker.ui.widgets.basics import column, heading
from tracker.ui.widgets.dialog import Dialog


class NewCampaign(Dialog):
    def __init__(self, parent: QWidget, create: Callable[[str, str], None]) -> None:
        super().__init__(parent, "New campaign", 520)
        self._create = create
        self.name = QLineEdit(placeholderText="My campaign", maxLength=120)
        self.name.setAccessibleName("Name")
        self.rules = {key: QRadioButton(f"{each.title}: {each.blurb}") for key, each in RULE_SETS.items()}
        self.rules[DEFAULT].setChecked(True)
        parts = (heading("Name"), self.name, heading("Rules"), *self.rules.values())
        self.setLayout(column(*parts, self.buttons("Create"), gap=10, margin=18))

    def accept(self) -> None:
        # It closes first, so that the keyboard goes to the new campaign's window.
        super().accept()
        rules = next(key for key, choice in self.rules.items() if choice.isChecked())
        self._create(self.name.text().strip() or self.name.placeholderText(), rules)
