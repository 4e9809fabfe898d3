"""The File menu's work: new, open, and save as."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.control.campaign.document import Document
from tracker.core.errors import Refusal
from tracker.rules.registry import rule_set
from tracker.storage import folders
from tracker.storage.campaign import backup_folder, packs, pictures, samples
from tracker.storage.campaign.backups import Backup, Backups
from tracker.storage.campaign.campaign_file import EXTENSION, PACK_EXTENSION, NewerFormat
from tracker.storage.campaign.lock import AlreadyOpen
from tracker.storage.user.preferences import Preferences
from tracker.ui.commands import other_window
from tracker.ui.dialogs import unsaved
from tracker.ui.dialogs.new_campaign import NewCampaign
from tracker.ui.session import Session
from tracker.ui.widgets.basics import tell
from tracker.ui.widgets.dialog import attempt_or_tell

_CAMPAIGNS = f"Campaigns (*{EXTENSION} *{PACK_EXTENSION} *.json);;All files (*)"


class ShowDocument(Protocol):
    def __call__(self, document: Document, *, recap: bool = False) -> None: ...


class Files:
    def __init__(
        self,
        window: QWidget,
        preferences: Preferences,
        session: Callable[[], Session | None],
        show_document: ShowDocument,
    ) -> None:
        self._window, self._preferences = window, preferences
        self._session, self._show_document = session, show_document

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
        preferences = self._preferences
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
        attempt_or_tell(self._window, title, work, *arguments)

    def ask_new(self) -> None:
        NewCampaign(self._window, self.new).open()

    def new(self, name: str, rules: str) -> None:
        self._once_saved(lambda: self._show_document(Document.untitled(rule_set(rules).new_campaign(name))))

    def sample(self, name: str) -> None:
        self._once_saved(lambda: self._show_document(Document.untitled(samples.load_sample(name))))

    def all_saved(self) -> bool:
        """Whether the open campaign is saved, after one more attempt."""
        session = self._session()
        if session:
            session.document.flush()
        return session is None or session.document.saved

    def ask_before_leaving(self, verb: str, leave: Callable[[], None]) -> None:
        if session := self._session():
            save_as = partial(self.ask_save_as, then=leave)
            unsaved.ask_before_leaving(self._window, session.document, verb, save_as, leave)

    def _once_saved(self, leave: Callable[[], None]) -> None:
        if self.all_saved():
            leave()
        else:
            self.ask_before_leaving("Leave it", leave)

    def ask_open(self) -> None:
        self.choose("Open a campaign", _CAMPAIGNS, self.open)

    def open(self, path: Path) -> None:
        session = self._session()
        if session and session.document.path == path.resolve():
            return
        if not other_window.bring_forward(path):
            self._once_saved(partial(self._open, path))

    def _open(self, path: Path) -> None:
        if path.suffix.casefold() in (PACK_EXTENSION, ".zip"):
            self._unpack(path)
            return
        try:
            document = Document.open(path)
        except (AlreadyOpen, NewerFormat):
            raise
        except Refusal as refusal:
            self._offer_backup(path, refusal)
            return
        self._show_document(document, recap=True)
        unsaved.offer_newer_play(self._window, document)

    def _unpack(self, path: Path) -> None:
        """Open a pack as an untitled copy, leaving the pack unchanged."""
        campaign, packed = packs.unpack(path)
        document = Document.untitled(campaign)
        pictures.store(document.path, packed)
        self._show_document(document, recap=True)

    def _offer_backup(self, path: Path, refusal: Refusal) -> None:
        backups = backup_folder.last_at(path)
        backup = backups.last_good() if backups else None
        if backups is None or backup is None:
            raise refusal
        words = f"{refusal}\n\nThe last good backup is from {backup.when_and_where}."
        message = tell(self._window, "Open a campaign", words, "Restore the backup")
        recover = partial(self._recover, path, backups, backup)
        message.accepted.connect(partial(self.attempt, "Restore the backup", recover))

    def _recover(self, path: Path, backups: Backups, backup: Backup) -> None:
        self._show_document(Document.recovered(path, backups, backup), recap=True)

    def ask_save_as(self, then: Callable[[], None] = lambda: None) -> None:
        def save(path: Path) -> None:
            self.save_as(path)
            then()

        if session := self._session():
            self.choose("Save as", _CAMPAIGNS, save, save_as=session.table.campaign.name + EXTENSION)

    def save_as(self, path: Path) -> None:
        if session := self._session():
            old = session.document.path if session.document.is_untitled else None
            session.document.save_as(path)
            self._preferences.note_recent(session.document.path, instead_of=old)
            session.noticed.emit("")
            session.changed.emit()
