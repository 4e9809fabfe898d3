"""What it costs to refuse an oversized spreadsheet. Each is read in a new process."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench import report
from tests.storage.importers.oversized import CASES

# The kernel's own peak, since getrusage would count this process's too.
READ = """
import pathlib, re, sys, time
from tests.fight import Fight
from tracker.storage.importers.reader import read_path
table, began = Fight().table, time.process_time()
assert read_path(table, pathlib.Path(sys.argv[1])).problems
print(time.process_time() - began, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def cost(path):
    """Seconds, and megabytes at the peak."""
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", READ, path]).split()
    return float(seconds), int(kilobytes) / 1000


def refusals():
    if sys.platform != "linux":
        return
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (make, _) in CASES.items():
            (path := Path(folder, "sheet")).write_bytes(make())
            costs[name] = cost(path)
    slowest, largest = (max(costs, key=lambda name: costs[name][index]) for index in (0, 1))
    report("Refusing a spreadsheet, seconds", costs[slowest][0], 2, slowest)
    report("Refusing a spreadsheet, peak MB", costs[largest][1], 300, largest)
