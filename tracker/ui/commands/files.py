"""The File menu's work: new, open, and save as."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tracker.control.campaign.document import Document
from tracker.core.errors import Refusal
from tracker.rules.registry import rule_set
from tracker.storage import folders
from tracker.storage.campaign import samples
from tracker.storage.campaign.campaign_file import EXTENSION, PACK_EXTENSION, NewerFormat
from tracker.storage.campaign.lock import Held
from tracker.ui.widgets.basics import tell

if TYPE_CHECKING:
    from tracker.storage.campaign.backups import Backup
    from tracker.ui.app.window import Window

_CAMPAIGNS = f"Campaigns (*{EXTENSION} *{PACK_EXTENSION} *.json);;All files (*)"


class Files:
    def __init__(self, window: Window) -> None:
        self._window = window

    def choose(self, title: str, kinds: str, chosen: Callable[[Path], Any], *, save_as: str = "") -> None:
        """Ask for a file without a nested event loop. `save_as` is the name to suggest for a new one."""
        dialog = self._dialog(title, kinds, lambda paths: chosen(paths[0]))
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(Path(save_as).suffix)
            dialog.selectFile(folders.file_name(Path(save_as.replace("/", " ")).stem) + Path(save_as).suffix)
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def choose_several(self, title: str, kinds: str, chosen: Callable[[list[Path]], Any]) -> None:
        dialog = self._dialog(title, kinds, chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.open()

    def _dialog(self, title: str, kinds: str, chosen: Callable[[list[Path]], Any]) -> QFileDialog:
        preferences = self._window.preferences
        dialog = QFileDialog(
            self._window, title, preferences.get("folder", str(folders.documents_folder())), kinds
        )
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def picked(names: list[str]) -> None:
            preferences.set("folder", str(Path(names[0]).parent))
            self.attempt(title, chosen, [Path(name) for name in names])

        dialog.filesSelected.connect(picked)
        return dialog

    def attempt(self, title: str, work: Callable[..., Any], *arguments: Any) -> None:
        try:
            work(*arguments)
        except Refusal as refusal:
            tell(self._window, title, str(refusal))

    def ask_new(self) -> None:
        from tracker.ui.app.welcome import NewCampaign

        NewCampaign(self._window, self.new).open()

    def new(self, name: str, rules: str) -> None:
        self._window.show_document(Document.untitled(rule_set(rules).new_campaign(name)))

    def sample(self, name: str) -> None:
        self._window.show_document(Document.untitled(samples.load_sample(name)))

    def ask_open(self) -> None:
        self.choose("Open a campaign", _CAMPAIGNS, self.open)

    def open(self, path: Path) -> None:
        session = self._window.session
        if session and session.document.path == path.resolve():
            return
        if path.suffix.casefold() in (PACK_EXTENSION, ".zip"):
            self._unpack(path)
            return
        try:
            document = Document.open(path)
        except (Held, NewerFormat):
            raise
        except Refusal as refusal:
            self._offer_backup(path, refusal)
            return
        self._window.show_document(document, recap=True)

    def _unpack(self, path: Path) -> None:
        """The pack is left as it is, and play goes on in a copy."""
        from tracker.storage.campaign import packs, pictures

        campaign, packed = packs.unpack(path)
        document = Document.untitled(campaign)
        pictures.store(document.path, packed)
        self._window.show_document(document, recap=True)

    def _offer_backup(self, path: Path, refusal: Refusal) -> None:
        from tracker.storage.campaign import backups

        backup = backups.last_good(path)
        if backup is None:
            raise refusal
        where = f"{backup.encounter}, round {backup.round}" if backup.round else backup.encounter
        words = f"{refusal}\n\nThe last good backup is from {backup.made:%a %d %b, %H:%M} ({where})."
        message = tell(self._window, "Open a campaign", words, "Restore the backup")
        message.accepted.connect(partial(self.attempt, "Restore the backup", self._recover, path, backup))

    def _recover(self, path: Path, backup: Backup) -> None:
        self._window.show_document(Document.recovered(path, backup), recap=True)

    def ask_save_as(self) -> None:
        if session := self._window.session:
            self.choose("Save as", _CAMPAIGNS, self.save_as, save_as=session.table.campaign.name + EXTENSION)

    def save_as(self, path: Path) -> None:
        if session := self._window.session:
            old = session.document.path if session.document.is_untitled else None
            session.document.save_as(path)
            self._window.preferences.note_recent(session.document.path, instead_of=old)
            session.noticed.emit("")
            session.changed.emit()
