"""The File menu: campaigns, imports, exports and printing."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.core.errors import Refusal
from tracker.core.text.wording import count
from tracker.storage import rosters
from tracker.storage.campaign import campaign_file, packs, samples
from tracker.storage.exporters import exports
from tracker.ui.campaign import printing
from tracker.ui.commands.registry import SEPARATOR, Changing, Command, Context, Menu, opens
from tracker.ui.dialogs.backups import BackupsDialog
from tracker.ui.importing import intake
from tracker.ui.widgets.basics import add_item


def sample_choices(context: Context) -> Iterator[tuple[str, Callable[[], None]]]:
    for name in samples.sample_names():
        yield name.replace("/", ": ").capitalize(), partial(context.files.sample, name)


def _fill_samples(context: Context, menu: QMenu) -> None:
    for title, run in sample_choices(context):
        add_item(menu, title, run)


def _fill_recent(context: Context, menu: QMenu) -> None:
    files = context.files
    for path in context.preferences.recent:
        add_item(menu, path.stem, partial(files.attempt, "Open", files.open, path), help=str(path))
    if menu.isEmpty():
        menu.addAction("Nothing yet").setEnabled(False)


def _import_files(context: Context) -> None:
    context.files.choose_several("Import", intake.FILES, partial(intake.preview, context.workspace))


def _export(context: Context, name: str, write: Callable[[Path], str | None]) -> None:
    """Asks where to save `name`. `write` may return a remark to add to the notice."""

    def chosen(path: Path) -> None:
        remark = write(path) or ""
        context.session.noticed.emit(f"Saved {path.name}. {remark}".strip())

    suffix = Path(name).suffix
    context.files.choose("Export", f"{suffix[1:].upper()} (*{suffix})", chosen, save_as=name)


def _export_csv(context: Context, name: str, text: str) -> None:
    # The byte order mark is what tells Excel that the names are in UTF-8.
    _export(context, f"{name}.csv", partial(exports.write, content=text.encode("utf-8-sig")))


def _save_template(context: Context) -> None:
    _export_csv(context, "Roster template", rosters.template_csv(context.session.table))


def _export_roster(context: Context) -> None:
    table = context.session.table
    _export_csv(context, f"{table.encounter.name} roster", rosters.roster_csv(table))


def _export_library(context: Context) -> None:
    _export_csv(context, "Library", exports.library_csv(context.session.table))


def _export_log(context: Context) -> None:
    encounter = context.session.table.encounter
    content = exports.log_markdown(encounter).encode()
    _export(context, f"{encounter.name} log.md", partial(exports.write, content=content))


def _export_map(context: Context) -> None:
    table = context.session.table
    if not table.board.mapped:
        raise Refusal("This encounter has no map.")
    _export(context, f"{table.encounter.name} map.png", partial(printing.save_map, table))


def _export_pdf(what: str, pages: printing.Pages, context: Context) -> None:
    table = context.session.table
    _export(context, f"{table.encounter.name} {what}.pdf", partial(printing.save_pdf, pages, table))


def _print(pages: printing.Pages, context: Context) -> None:
    printing.ask_to_print(context.workspace, pages, context.session.table)


def _pack_campaign(context: Context) -> None:
    session = context.session

    def write(path: Path) -> str:
        remark = "File › Open reads it on any computer."
        if missing := packs.pack(session.controller.campaign, session.document.path, path):
            remark += f" It lacks {count(missing, 'missing picture')}."
        return remark

    _export(context, session.table.campaign.name + campaign_file.PACK_EXTENSION, write)


_Standard = QKeySequence.StandardKey
_EXPORTS = [
    Command("export roster", "Export the roster as CSV…", _export_roster, shows_sheets=True),
    Command("export library", "Export the campaign's library as CSV…", _export_library),
    Command("export log", "Export the log as Markdown…", _export_log),
    Command("export map", "Export the map as PNG…", _export_map),
    Command(
        "export summary",
        "Export the encounter summary as PDF…",
        partial(_export_pdf, "summary", printing.summary),
        shows_sheets=True,
    ),
    Command(
        "export sheets",
        "Export the sheets as PDF…",
        partial(_export_pdf, "sheets", printing.sheets),
        shows_sheets=True,
    ),
]
MENU = Menu(
    "&File",
    [
        Command("new", "New campaign…", lambda c: c.files.ask_new(), _Standard.New, needs_campaign=False),
        Command("open", "Open…", lambda c: c.files.ask_open(), _Standard.Open, needs_campaign=False),
        Menu("Open recent", [Changing(_fill_recent)]),
        Menu("Open a sample", [Changing(_fill_samples)]),
        Command("save as", "Save as…", lambda c: c.files.ask_save_as(), "Ctrl+Shift+S"),
        Command("backups", "Backups…", opens(BackupsDialog)),
        SEPARATOR,
        Command("import files", "Import…", _import_files, "Ctrl+I"),
        Command("paste cells", "Paste a stat block or cells…", lambda c: intake.paste(c.workspace), "Ctrl+V"),
        Command("save template", "Save a roster template…", _save_template),
        Menu("Export", _EXPORTS),
        Command(
            "print summary",
            "Print the encounter summary…",
            partial(_print, printing.summary),
            "Ctrl+P",
            shows_sheets=True,
        ),
        Command("print sheets", "Print the sheets…", partial(_print, printing.sheets), shows_sheets=True),
        Command("pack campaign", "Pack campaign…", _pack_campaign),
        SEPARATOR,
        Command("quit", "Quit", lambda c: c.window.close(), "Ctrl+Q", needs_campaign=False),
    ],
)
