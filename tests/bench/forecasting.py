"""A forecast of four against four as a whole command, and the keys while one runs."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench import playing, report, starting
from tests.core.tactics.duels import mirror
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file


def _seconds(path, fights, jobs):
    began = time.perf_counter()
    command = [sys.executable, "-m", "tracker", "forecast", path, f"--fights={fights}", f"--jobs={jobs}"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def forecasts():
    bare = statistics.median(starting.launch(starting.BARE)[0] for _ in range(7))
    with tempfile.TemporaryDirectory() as folder:
        for rules in RULE_SETS:
            path = Path(folder, f"{rules}.campaign")
            path.write_bytes(campaign_file.encode(mirror(rules, 4).controller.campaign))
            seconds = _seconds(path, 200, 2)
            report(f"A forecast of 200 fights, x bare, {rules}", seconds / bare, 12, f"{seconds:.1f} s")
        one, two = (_seconds(Path(folder, "cinematic.campaign"), 1000, jobs) for jobs in (1, 2))
    report("1,000 fights on two workers, x one", two / one, 0.625, f"{two:.1f} s and {one:.1f} s")
    times, repaint = playing.key_times("usual", forecasting=True)
    slowest = max(map(statistics.median, times.values()))
    report("The slowest key while a forecast runs", slowest / repaint, 1, f"{slowest * 1e3:.1f} ms")
