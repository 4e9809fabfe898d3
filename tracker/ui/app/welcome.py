"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QGridLayout

from tracker.rules.registry import RULE_SETS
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
