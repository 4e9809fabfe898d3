import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

PARTS = {
    "kills": 1000,
    "failures": 0,
    "mutations": 10_000,
    "parsers": 200_000,
    "stat_blocks": 20_000,
    "monkey": 20_000,
    "fights": 1000,
}

parser = argparse.ArgumentParser(prog="dev.py stress")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all of them by default")
parser.add_argument("--times", type=int, help="in place of each part's usual count")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
faults = 0
for name in options.parts or PARTS:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ENCOUNTER_TRACKER_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        part = importlib.import_module(f"tests.stress.{name}")
        faults += part.run(Path(home), options.times or PARTS[name], options.seed)
sys.exit(bool(faults))
