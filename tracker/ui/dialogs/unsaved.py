"""The two questions about play that is not in the campaign's file: on leaving it, and on opening it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from tracker.control.campaign.document import Document
from tracker.ui.widgets.dialog import attempt_or_tell


def _ask(
    parent: QWidget, title: str, text: str, answers: dict[str, Callable[[], object]], escape: str
) -> None:
    """The first answer is the default. `escape` is the button that does nothing."""
    message = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent)
    message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [message.addButton(words, QMessageBox.ButtonRole.ActionRole) for words in answers]
    for button, work in zip(buttons, answers.values(), strict=True):
        # Queued, so that the box has closed before the answer opens another or closes the window.
        button.clicked.connect(
            partial(QTimer.singleShot, 0, parent, partial(attempt_or_tell, parent, title, work))
        )
    message.setDefaultButton(buttons[0])
    message.setEscapeButton(message.addButton(escape, QMessageBox.ButtonRole.RejectRole))
    message.open()


def ask_before_leaving(
    parent: QWidget, document: Document, verb: str, save_as: Callable[[], None], leave: Callable[[], None]
) -> None:
    if document.saved_at:
        unsaved = f"What has happened since {document.saved_at:%H:%M} is not in {document.path.name}."
    else:
        unsaved = "This campaign has never been saved."
    if document.rescue:
        outcome = "It will be offered when you next open the campaign."
    else:
        outcome = "Unless you save it somewhere else, it will be lost."
    text = f"{unsaved}\n\n{document.problem} {outcome}"
    _ask(parent, "Not saved", text, {"Save as…": save_as, f"{verb} anyway": leave}, "Cancel")


def offer_newer_play(parent: QWidget, document: Document) -> None:
    """Offers the newest unsaved play. The answer also declines the older ones, which stay as backups."""
    offers = document.offers()
    if not offers:
        return

    def decline() -> None:
        for offer in document.offers():
            document.decline(offer)

    def restore() -> None:
        document.restore(offers[0])
        if offers[0] not in document.offers():
            decline()

    text = (
        f"Play from {offers[0].when_and_where} is not in {document.path.name}. It could not be saved, or "
        "the file was changed outside the app.\n\nWhichever you choose, File › Backups keeps the other."
    )
    _ask(
        parent,
        "Unsaved play",
        text,
        {"Restore that play": restore, "Keep the file": decline},
        "Ask next time",
    )
