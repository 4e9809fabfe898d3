"""The command line's subcommands, for scripts. None imports Qt but the self-check."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tracker.control.campaign import importing
from tracker.control.campaign.document import Document
from tracker.control.commands.script import read_faces, run_script
from tracker.control.forecast import fights, workers
from tracker.control.forecast.results import Results
from tracker.control.play.controller import Controller
from tracker.control.views import import_report
from tracker.core.errors import Refusal
from tracker.rules.registry import rule_set
from tracker.storage import rosters
from tracker.storage.campaign import campaign_file, samples
from tracker.storage.exporters import exports
from tracker.storage.importers import reader

_MOST_FIGHTS = 100_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="encounter-tracker")
    subcommands = parser.add_subparsers(required=True)

    new = subcommands.add_parser("new", description="Make a campaign with one encounter.")
    new.set_defaults(run=_new)
    load = subcommands.add_parser("import", description="Bring files into the current encounter.")
    load.set_defaults(run=_import)
    do = subcommands.add_parser("do", description="Run typed commands in order, print the log, and save.")
    do.set_defaults(run=_do)
    export = subcommands.add_parser(
        "export", description="Write CSV, or the log as Markdown, to standard output."
    )
    export.set_defaults(run=_export)
    forecast = subcommands.add_parser(
        "forecast",
        description="Play the current encounter to its end many times, and write the chances as CSV.",
    )
    forecast.set_defaults(run=_forecast)
    for subcommand in (new, load, do, export, forecast):
        subcommand.add_argument("file", type=Path, metavar="FILE")

    check = subcommands.add_parser("self-check", description="Try the parts of an installed app.")
    check.set_defaults(run=_self_check)
    check.add_argument("folder", type=Path, metavar="FOLDER", help="a new one, for the report and pictures")
    check.add_argument("sources", nargs="*", type=Path, metavar="SOURCE", help="files to try importing")

    schema = subcommands.add_parser(
        "schema", description="Write the JSON Schema of a rule set's campaign files."
    )
    schema.set_defaults(run=_schema)
    schema.add_argument("rules", metavar="RULES")
    new.add_argument("--rules", default="cinematic", metavar="RULES")
    new.add_argument("--sample", action="store_true", help="start from the sample fight")
    load.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    load.add_argument(
        "--into",
        choices=("encounter", "update", "library"),
        default="encounter",
        help="where sheets go; update also changes those of the same name",
    )
    load.add_argument(
        "--column", action="append", default=[], metavar="THEIRS=OURS", help="match a column, or leave it out"
    )
    load.add_argument("--rows", default="", metavar="KIND", help="what each row is: combatant, weapon, ...")
    load.add_argument("--encoding", default="", help="for text that is not Unicode, such as cp1250")
    load.add_argument("--square", type=float, default=0, metavar="SIZE", help="the side of a map's square")
    load.add_argument("--windows", action="store_true", help="read a map's open doors as windows")
    do.add_argument("commands", nargs="+", metavar="COMMAND")
    do.add_argument("--dice", default="", metavar='"9 4 3"', help="the faces of the rolls, in order")
    forecast.add_argument("--fights", type=int, default=1000, metavar="N")
    forecast.add_argument(
        "--seed", type=int, default=1, metavar="S", help="the same seed gives the same figures"
    )
    forecast.add_argument(
        "--jobs", type=int, metavar="J", help="processes to use; one for each core unless given"
    )
    what = export.add_mutually_exclusive_group(required=True)
    for name in ("roster", "zones", "library", "log"):
        what.add_argument(f"--{name}", dest="what", action="store_const", const=name)
    return parser


@contextmanager
def _saving(document: Document) -> Iterator[Document]:
    """Saves only if all goes well."""
    try:
        yield document
        document.flush()
        if document.problem:
            raise Refusal(document.problem.strip())
    finally:
        document.close(save=False)


def _new(options: argparse.Namespace) -> str:
    rules = rule_set(options.rules.casefold())
    if options.file.exists():
        raise Refusal(f"{options.file.name} already exists, and has been left alone.")
    name = options.file.stem.strip()[:120] or "Campaign"
    campaign = samples.load_sample(rules.id) if options.sample else rules.new_campaign(name)
    with _saving(Document.at(campaign, options.file)):
        pass
    return f"Made {options.file.name}\n"


def _import(options: argparse.Namespace) -> str:
    with _saving(Document.open(options.file)) as document:
        table = document.controller.table
        choices = importing.choices_from(
            table, options.column, options.rows, options.encoding, options.square
        )
        choices = replace(choices, windows=options.windows)
        finds = [reader.read_path(table, source, choices).checked() for source in options.sources]
        importing.bring_in(document.controller, document.path, finds, options.into)
    return "".join(
        f"{line}\n" for found in finds for line in import_report.report(table, found, options.into)
    )


def _do(options: argparse.Namespace) -> str:
    with _saving(Document.open(options.file)) as document:
        report = run_script(document.controller, options.commands, read_faces(options.dice))
    return "\n".join(report) + "\n"


def _forecast(options: argparse.Namespace) -> str:
    jobs = workers.cores() if options.jobs is None else options.jobs
    for name, value, most in (("fights", options.fights, _MOST_FIGHTS), ("jobs", jobs, workers.MOST_JOBS)):
        if not 1 <= value <= most:
            raise Refusal(f"--{name} must be from 1 to {most:,}.")
    campaign = campaign_file.load(options.file)
    rules = rule_set(campaign.rules)
    start = fights.starting_point(rules, campaign)
    return Results(start.encounter, workers.play_all(rules, start, options.seed, options.fights, jobs)).csv()


def _schema(options: argparse.Namespace) -> str:
    return campaign_file.schema(options.rules.casefold())


def _self_check(options: argparse.Namespace) -> str:
    from tracker.ui.app.self_check import self_check

    return self_check(options.folder, options.sources)


def _export(options: argparse.Namespace) -> str:
    table = Controller(campaign_file.load(options.file)).table
    if options.what == "log":
        return exports.log_markdown(table.encounter)
    writers = {"roster": rosters.roster_csv, "zones": exports.zones_csv, "library": exports.library_csv}
    return writers[options.what](table)


def run(arguments: Sequence[str]) -> str:
    """Returns what to print."""
    options = _parser().parse_args(arguments)
    return str(options.run(options))
