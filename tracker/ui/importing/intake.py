"""Starts imports: files picked or dropped, text pasted, and entries dragged from the library."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.control.campaign import library
from tracker.core.errors import Refusal
from tracker.core.state.library import Template
from tracker.core.state.model import Id, Point
from tracker.storage import limits
from tracker.storage.campaign import campaign_file, pictures
from tracker.storage.importers.found import Found, Pasted, Source
from tracker.ui.panels.map import pictures as shown_pictures
from tracker.ui.panels.map.tools import MarkScale
from tracker.ui.session import Session
from tracker.ui.widgets.dialog import attempt_or_tell
from tracker.ui.workspace import Workspace

TEMPLATE_TYPE = "application/x-encounter-tracker-template"
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
PICTURE_FILES = f"Pictures ({' '.join(f'*{suffix}' for suffix in _PICTURES)})"
_KINDS = {
    "Spreadsheets": "*.csv *.tsv *.txt *.xlsx *.xls *.ods",
    "Stat blocks": "*.txt *.md",
    "Foundry VTT": "*.json *.db",
    "Maps": "*.dd2vtt *.uvtt *.df2vtt *.png *.jpg *.jpeg *.webp",
}
MAP_FILES = f"Maps ({_KINDS['Maps']});;All files (*)"
_FILTERS = {"All that can be imported": " ".join(_KINDS.values()), **_KINDS, "All files": "*"}
FILES = ";;".join(f"{name} ({patterns})" for name, patterns in _FILTERS.items())


def preview(space: Workspace, sources: Sequence[Source]) -> None:
    from tracker.ui.importing.dialog import ImportDialog

    ImportDialog(space, space.session, sources, partial(_imported, space)).open()


def _imported(space: Workspace, finds: list[Found]) -> None:
    if any(found.board or found.picture for found in finds):
        shown_pictures.forget()
        space.docks["map"].show()
        space.map.view.refit()
        space.map.view.redraw()
    if any(found.picture and not found.board for found in finds):
        space.map.use(MarkScale)
    elif any(found.templates for found in finds):
        space.session.noticed.emit("The gear is in the library: Campaign › Library.")


def paste(space: Workspace) -> None:
    data = QApplication.clipboard().mimeData()
    if sources := _sources(data) if data else []:
        preview(space, sources)
    else:
        space.session.noticed.emit("First copy a stat block, or cells of a spreadsheet with their headings.")


def _sources(data: QMimeData) -> list[Source]:
    files: list[Source] = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return files or ([Pasted(data.text())] if data.text().strip() and not data.hasUrls() else [])


def set_token_picture(session: Session, who: Id, path: Path) -> None:
    try:
        picture = pictures.examine(limits.read_file(path))
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal
    pictures.store(session.document.path, {picture.name: picture.content})
    shown_pictures.forget()
    session.edit(who, picture=picture.name)


def welcomes(data: QMimeData) -> bool:
    return data.hasFormat(TEMPLATE_TYPE) or bool(_sources(data))


def _under(space: Workspace, at: QPoint) -> tuple[Id | None, Point | None]:
    """Whose token, row or sheet is at this place on the screen, and what spot of the map."""
    view, rows = space.map.view, space.order.view
    pixel, in_rows = view.mapFromGlobal(at), rows.viewport().mapFromGlobal(at)
    if view.isVisible() and view.rect().contains(pixel):
        token = view.token_at(pixel.toPointF())
        return token.id if token else None, view.lens.spot(pixel.toPointF())
    index = rows.indexAt(in_rows)
    if rows.isVisible() and rows.viewport().rect().contains(in_rows) and index.isValid():
        who = rows.rows.keys[index.row()][1]
        return who if space.session.table.has(who) else None, None
    on_sheet = space.sheet.isVisible() and space.sheet.rect().contains(space.sheet.mapFromGlobal(at))
    return space.sheet.who if on_sheet else None, None


def drop(
    window: QWidget, space: Workspace | None, event: QDropEvent, open_campaign: Callable[[Path], None]
) -> None:
    data = event.mimeData()
    who, spot = _under(space, window.mapToGlobal(event.position().toPoint())) if space else (None, None)
    event.acceptProposedAction()
    if space and data.hasFormat(TEMPLATE_TYPE):
        template = Template.model_validate_json(bytes(data.data(TEMPLATE_TYPE).data()))
        space.session.attempt(partial(library.use, space.session.controller, template, who=who, at=spot))
    elif sources := _sources(data):
        # The program that the file came from waits until this event is over.
        take = partial(_take, space, sources, who, open_campaign)
        QTimer.singleShot(0, window, partial(attempt_or_tell, window, "Import", take))


def _take(
    space: Workspace | None, sources: Sequence[Source], who: Id | None, open_campaign: Callable[[Path], None]
) -> None:
    first = sources[0]
    suffix = first.suffix.casefold() if isinstance(first, Path) else ""
    if isinstance(first, Path) and suffix in (campaign_file.EXTENSION, campaign_file.PACK_EXTENSION):
        open_campaign(first)
    elif space is None:
        raise Refusal("Make or open a campaign first, and then drop the file on it.")
    elif isinstance(first, Path) and who and suffix in _PICTURES and len(sources) == 1:
        set_token_picture(space.session, who, first)
    else:
        preview(space, sources)
