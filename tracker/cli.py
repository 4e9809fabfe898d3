"""The command line: it opens the window, or hands over to a subcommand. Neither imports the other."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence
from pathlib import Path

import tracker
from tracker.core.errors import Refusal

_SUBCOMMANDS = ("new", "import", "do", "export", "forecast", "schema", "self-check")


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="encounter-tracker",
        description="A combat tracker for tabletop game masters.",
        epilog=f"Other commands: {', '.join(_SUBCOMMANDS)}. Each has its own --help.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the campaign to open")
    parser.add_argument("--sample", metavar="RULES", help="open that rule set's sample fight")
    parser.add_argument(
        "--screenshot", type=Path, metavar="OUT.png", help="save the window at 1366 x 768 and exit"
    )
    parser.add_argument(
        "--phones", metavar="ADDRESS:PORT", help="let players' phones join there, and print the link"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {tracker.__version__}")
    return parser


def _address_and_port(typed: str) -> tuple[str, int]:
    address, _, port = typed.rpartition(":")
    if not (address and port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 2**16):
        raise Refusal(f"“{typed}” is not an address and a port, such as 192.168.1.20:8421.")
    return address, int(port)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    for stream in (sys.stdout, sys.stderr):
        # Names can be in any alphabet, whatever the console's code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if arguments and arguments[0] in _SUBCOMMANDS:
            from tracker import subcommands

            print(subcommands.run(arguments), end="")
            return 0
        options = _window_parser().parse_args(arguments)
        phones = None if options.phones is None else _address_and_port(options.phones)
        # Nothing made while starting is garbage; the window switches the collector back on.
        gc.disable()
        from tracker.ui.app.start import run_window

        return run_window(options.file, options.sample, options.screenshot, phones)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
