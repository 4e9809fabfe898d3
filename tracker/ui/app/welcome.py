"""The first screen."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign.samples import sample_names
from tracker.storage.folders import APP_NAME
from tracker.ui import theme
from tracker.ui.commands.files import Files
from tracker.ui.widgets.basics import STRETCH, box, button, column, heading, label, row


class Welcome(QFrame):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.setObjectName("welcome")
        samples, names = QGridLayout(), sample_names()
        samples.setSpacing(10)
        for line, (key, listing) in enumerate(RULE_SETS.items()):
            samples.addWidget(button(listing.title, partial(files.sample, key)), line, 0)
            others = row(label(listing.blurb, tone="plain"), STRETCH)
            for name in names:
                if name.startswith(f"{key}/"):
                    words, help = name.removeprefix(f"{key}/").capitalize(), f"Another {key} sample"
                    others.addWidget(button(words, partial(files.sample, name), look="link", help=help))
            samples.addLayout(others, line, 1)
        samples.setColumnStretch(1, 1)
        title = label(APP_NAME, 26, bold=True)
        intro = label("Runs the fight beside your real dice, and saves after every action.", 14, "plain")
        new = button("New campaign", files.ask_new, look="main")
        start = row(new, button("Open a campaign", files.ask_open), STRETCH)
        parts = (title, intro, start, heading("Or try a sample fight"), samples)
        card = box(column(*parts, gap=16, margin=32), "card")
        card.setMinimumWidth(theme.px(600))
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
