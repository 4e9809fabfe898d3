"""The first screen, and the dialog for a new campaign."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QLineEdit, QRadioButton, QWidget

from tracker.rules.registry import DEFAULT, RULE_SETS
from tracker.storage.campaign.samples import sample_names
from tracker.ui import theme
from tracker.ui.widgets.basics import STRETCH, box, button, column, heading, label, row


class Welcome(QFrame):
    def __init__(
        self, sample: Callable[[str], Any], new: Callable[[], Any], open_file: Callable[[], Any]
    ) -> None:
        super().__init__()
        self.setObjectName("welcome")
        samples, names = QGridLayout(), sample_names()
        samples.setSpacing(10)
        for line, (key, listing) in enumerate(RULE_SETS.items()):
            samples.addWidget(button(listing.title, partial(sample, key)), line, 0)
            others = (
                button(
                    name.removeprefix(f"{key}/").capitalize(),
                    partial(sample, name),
                    look="link",
                    help=f"Another {key} sample",
                )
                for name in names
                if name.startswith(f"{key}/")
            )
            samples.addLayout(row(label(listing.blurb, tone="plain"), STRETCH, *others), line, 1)
        samples.setColumnStretch(1, 1)
        start = row(button("New campaign", new, look="main"), button("Open a campaign", open_file), STRETCH)
        intro = label("Runs the fight beside your real dice, and saves after every action.", 14, "plain")
        parts = (
            label("Encounter Tracker", 26, bold=True),
            intro,
            start,
            heading("Or try a sample fight"),
            samples,
        )
        card = box(column(*parts, gap=16, margin=32), "card")
        card.setMinimumWidth(theme.px(600))
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))


class NewCampaign(QDialog):
    def __init__(self, parent: QWidget, create: Callable[[str, str], Any]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("New campaign")
        self._create = create
        self.name = QLineEdit(placeholderText="My campaign", maxLength=120)
        self.name.setAccessibleName("Name")
        self.rules = {key: QRadioButton(f"{each.title}: {each.blurb}") for key, each in RULE_SETS.items()}
        self.rules[DEFAULT].setChecked(True)
        create_button = button("Create", self.accept, look="main")
        create_button.setDefault(True)
        buttons = row(STRETCH, create_button, button("Cancel", self.reject))
        self.setLayout(
            column(
                heading("Name"), self.name, heading("Rules"), *self.rules.values(), buttons, gap=10, margin=18
            )
        )

    def accept(self) -> None:
        super().accept()
        rules = next(key for key, choice in self.rules.items() if choice.isChecked())
        self._create(self.name.text().strip() or self.name.placeholderText(), rules)
