"""The speed targets, as ratios within one run. Start it with `python3 packaging/dev.py bench`."""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 9
PAINTED = """
import resource, sys
app.processEvents()
window.grab()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
import os; os._exit(0)
"""
BARE = """
import pydantic
from PySide6.QtCore import Qt
from PySide6.QtWidgets import *
class State(pydantic.BaseModel):
    name: str = ""
app, state = QApplication([]), State()
window, scene = QMainWindow(), QGraphicsScene()
scene.addText("Map")
window.setCentralWidget(QGraphicsView(scene))
for area in (Qt.LeftDockWidgetArea, Qt.RightDockWidgetArea, Qt.BottomDockWidgetArea):
    dock = QDockWidget("Dock")
    dock.setWidget(QTableWidget(12, 3))
    window.addDockWidget(area, dock)
window.resize(1366, 768)
window.show()
"""
OURS = """
import gc; gc.disable()
import tracker.cli
from tracker.ui.app import application, open_window
app = application()
window = open_window(sample="cinematic")
"""


def report(measure, ratio, target, figures):
    print(
        f"{measure:<44} {ratio:5.2f}  target {target:<4} {'met' if ratio <= target else 'MISSED':<7}{figures}"
    )


def launch(script):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script + PAINTED], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        kilobytes = int(child.stdout.readline())
        return time.perf_counter() - began, kilobytes / 1024


def start_up():
    runs = [(launch(BARE), launch(OURS)) for _ in range(RUNS + 1)][1:]
    (bare, bare_memory), (ours, memory) = (
        map(statistics.median, zip(*side, strict=True)) for side in zip(*runs, strict=True)
    )
    report("Start to a painted sample, x bare", ours / bare, 1.5, f"{ours:.2f} s, bare {bare:.2f} s")
    report("Peak memory, x bare", memory / bare_memory, 1.5, f"{memory:.0f} MiB, bare {bare_memory:.0f} MiB")


def encounter(people, zones, entries):
    from tests.fight import Fight

    fight = Fight()
    fight.do(
        f"add {people // 2} Ganger side=Gang",
        f"add {people // 2} Soldier side=Army",
        f"zones {zones}",
        "place everyone",
        "start",
    )
    fight.do("Ganger 1 burst Soldier 1 mod=20")
    made = fight.controller.campaign.encounter
    log = tuple(made.log[-1].but(id=number) for number in range(1, entries + 1))
    return fight.controller.campaign, made.model_copy(update={"log": log})


def usual_campaign():
    campaign, usual = encounter(30, "4x3", 100)
    others = tuple(usual.but(id=f"past{number}") for number in range(19))
    return campaign.model_copy(update={"encounters": (usual, *others)})


def key_to_paint(campaign):
    """Seconds for each kind of key press, and for a full repaint."""
    from tests.ui.gm import Gm

    gm, times = Gm(None), {"attack": [], "Next": [], "undo": []}
    gm.play(campaign)
    gc.freeze()

    def timed(name, key):
        began = time.perf_counter()
        gm.key(key)
        times[name].append(time.perf_counter() - began)
        while gm.prompt:
            gm.key("Return")

    repaints = []
    for _ in range(60):
        actor = gm.table.get(gm.session.actor)
        gm.key("B")
        gm.session.click(next(c.id for c in gm.table.fighting() if c.side != actor.side))
        gm.settle()
        timed("attack", "Return")
        timed("undo", "Ctrl+Z")
        timed("Next", "Space")
        began = time.perf_counter()
        gm.window.grab()
        repaints.append(time.perf_counter() - began)
    gm.quit()
    return times, statistics.median(repaints)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["ENCOUNTER_TRACKER_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        start_up()
        times, repaint = key_to_paint(usual_campaign())
        for name, seconds in times.items():
            middle, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
            report(
                f"Key to paint, {name}, x full repaint",
                middle / repaint,
                1,
                f"{middle * 1e3:.1f} ms of {repaint * 1e3:.1f}",
            )
            report("  at the 95th percentile", slow / repaint, 2, f"{slow * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
