"""Start-up time and peak memory, against a bare window. Each run is a new process."""

import statistics
import subprocess
import sys
import time

from tests.bench import report

RUNS = 15
PAINTED = """
app.processEvents()
import os, resource
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
os._exit(0)
"""
BARE = """
from pydantic import BaseModel
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTableWidget
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView
class State(BaseModel):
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
import tracker.cli
import gc; gc.disable()
from tracker.ui.app.start import application, open_window
app = application()
window = open_window(sample=RULES)
"""


def launch(script):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script + PAINTED], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        kilobytes = int(child.stdout.readline())
        return time.perf_counter() - began, kilobytes / 1024


def start_up(rules="cinematic"):
    runs = [(*launch(BARE), *launch(OURS.replace("RULES", repr(rules)))) for _ in range(RUNS + 1)][1:]
    bare, bare_memory, ours, memory = map(statistics.median, zip(*runs, strict=True))
    report("Start to a painted sample, x bare", ours / bare, 2, f"{ours:.2f} s, bare {bare:.2f} s")
    report("Peak memory, x bare", memory / bare_memory, 1.5, f"{memory:.0f} MiB, bare {bare_memory:.0f} MiB")
