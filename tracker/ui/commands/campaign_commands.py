"""What each of the preparing menus' items does."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, get_args

from PySide6.QtWidgets import QDialog, QMenu

from tracker.control.campaign import cast, encounters
from tracker.core.errors import Refusal
from tracker.core.ruleset import Recovery
from tracker.core.state.log import count
from tracker.core.state.model import Id
from tracker.storage.campaign import campaign_file, packs
from tracker.storage.exporters import exports, rosters
from tracker.ui.campaign import printing
from tracker.ui.campaign.cast import CastDialog
from tracker.ui.campaign.encounters import EncountersDialog, NotesDialog
from tracker.ui.campaign.library import LibraryDialog
from tracker.ui.campaign.sheet_grid import GridDialog
from tracker.ui.importing import intake
from tracker.ui.panels.map.scale import MarkScale
from tracker.ui.session import Session
from tracker.ui.widgets.basics import add_item, short
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.app.window import Window

D = TypeVar("D", bound=QDialog)


def import_files(window: "Window", space: Workspace) -> None:
    window.files.choose_several("Import", intake.FILES, partial(intake.preview, space))


def import_map(window: "Window", space: Workspace) -> None:
    window.files.choose_several("Import a map", intake.MAP_FILES, partial(intake.preview, space))


def paste_cells(window: "Window", space: Workspace) -> None:
    intake.paste(space)


def _save(window: "Window", space: Workspace, name: str, write: Callable[[Path], str | None]) -> None:
    def chosen(path: Path) -> None:
        space.session.noticed.emit(f"Saved {path.name}. {write(path) or ''}".strip())

    suffix = Path(name).suffix
    window.files.choose("Export", f"{suffix[1:].upper()} (*{suffix})", chosen, save_as=name)


def _save_csv(window: "Window", space: Workspace, name: str, text: str) -> None:
    # The byte order mark is what tells Excel that the names are in UTF-8.
    _save(window, space, f"{name}.csv", partial(exports.write, content=text.encode("utf-8-sig")))


def _called(space: Workspace, what: str) -> str:
    return f"{space.session.table.encounter.name} {what}"


def save_template(window: "Window", space: Workspace) -> None:
    _save_csv(window, space, "Roster template", rosters.template_csv(space.session.table))


def export_roster(window: "Window", space: Workspace) -> None:
    _save_csv(window, space, _called(space, "roster"), rosters.roster_csv(space.session.table))


def export_library(window: "Window", space: Workspace) -> None:
    _save_csv(window, space, "Library", exports.library_csv(space.session.table))


def export_log(window: "Window", space: Workspace) -> None:
    content = exports.log_markdown(space.session.table.encounter).encode()
    _save(window, space, _called(space, "log.md"), partial(exports.write, content=content))


def export_map(window: "Window", space: Workspace) -> None:
    if not space.session.table.board.mapped:
        raise Refusal("This encounter has no map.")
    _save(window, space, _called(space, "map.png"), partial(printing.save_map, space.session.table))


def export_summary(window: "Window", space: Workspace) -> None:
    _save(
        window,
        space,
        _called(space, "summary.pdf"),
        partial(printing.save_pdf, printing.summary, space.session.table),
    )


def export_sheets(window: "Window", space: Workspace) -> None:
    _save(
        window,
        space,
        _called(space, "sheets.pdf"),
        partial(printing.save_pdf, printing.sheets, space.session.table),
    )


def print_summary(window: "Window", space: Workspace) -> None:
    printing.ask_to_print(space, printing.summary, space.session.table)


def print_sheets(window: "Window", space: Workspace) -> None:
    printing.ask_to_print(space, printing.sheets, space.session.table)


def pack_campaign(window: "Window", space: Workspace) -> None:
    session = space.session

    def write(path: Path) -> str:
        missing = packs.pack(session.controller.campaign, session.document.path, path)
        lost = f" It lacks {count(missing, 'missing picture')}." if missing else ""
        return f"File › Open reads it on any computer.{lost}"

    _save(window, space, session.table.campaign.name + campaign_file.PACK_EXTENSION, write)


def list_encounters(window: "Window", space: Workspace) -> None:
    EncountersDialog(space, space.session).open()


def new_encounter(window: "Window", space: Workspace) -> None:
    encounters.create(space.session.controller)


def finish_encounter(window: "Window", space: Workspace) -> None:
    session, name = space.session, space.session.table.encounter.name
    encounters.finish(session.controller)
    session.noticed.emit(f"{name} is finished. The cast are as it left them; Campaign › The cast heals them.")


def reset_encounter(window: "Window", space: Workspace) -> None:
    if not space.session.table.clock.started:
        raise Refusal("This fight has not started, so it is still as it was prepared.")
    encounters.reset(space.session.controller, space.session.table.encounter.id)


def _beside(space: Workspace, kind: type[D], make: Callable[[Workspace, Session], D]) -> None:
    """For a dialog that stays open during play: there is only ever one."""
    dialog = next((d for d in space.findChildren(kind) if d.isVisible()), None) or make(space, space.session)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def show_notes(window: "Window", space: Workspace) -> None:
    _beside(space, NotesDialog, NotesDialog)


def show_library(window: "Window", space: Workspace) -> None:
    _beside(space, LibraryDialog, LibraryDialog)


def show_cast(window: "Window", space: Workspace) -> None:
    CastDialog(space, space.session).open()


def rest_cast(window: "Window", space: Workspace) -> None:
    if not cast.members(space.session.table):
        raise Refusal("There is no cast yet. Players' characters join it by themselves.")
    cast.recover(space.session.controller, get_args(Recovery))


def show_grid(window: "Window", space: Workspace) -> None:
    GridDialog(space, space.session).open()


def mark_scale(window: "Window", space: Workspace) -> None:
    if space.session.table.board.backdrop is None:
        raise Refusal("The map has no picture yet. Drop one on the window.")
    space.map.use(MarkScale)


def remove_picture(window: "Window", space: Workspace) -> None:
    space.session.do("remove picture")


def _selected(space: Workspace) -> Id:
    if space.session.selected is None:
        raise Refusal("Select a combatant first.")
    return space.session.selected


def token_picture(window: "Window", space: Workspace) -> None:
    chosen = partial(intake.set_token_picture, space.session, _selected(space))
    window.files.choose("Picture for a token", intake.PICTURE_FILES, chosen)


def no_token_picture(window: "Window", space: Workspace) -> None:
    space.session.edit(_selected(space), picture="")


def fill_switcher(window: "Window", menu: QMenu) -> None:
    if session := window.session:
        for encounter in session.table.campaign.encounters:
            switch = partial(session.attempt, encounters.switch, session.controller, encounter.id)
            add_item(menu, short(encounter.name, 300), switch, key=encounters.status(encounter))
            menu.actions()[-1].setCheckable(True)
            menu.actions()[-1].setChecked(encounter.id == session.table.encounter.id)
        menu.addSeparator()
        names = ("new encounter", "finish encounter", "list encounters", "show notes")
        menu.addActions([window.menus.commands[name] for name in names])
