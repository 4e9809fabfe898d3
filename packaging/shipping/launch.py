"""Where the frozen app starts."""

import multiprocessing
import os
import sys

from tracker.cli import main

# A forecast's workers are this same program, and stop here.
multiprocessing.freeze_support()

# The bundle's libraries are not for the programs that it starts, such as a browser.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

# The bundle has no Wayland plug-in. Qt tries each of a list in turn, so it goes on to XWayland.
if os.environ.get("QT_QPA_PLATFORM", "").startswith("wayland"):
    os.environ["QT_QPA_PLATFORM"] += ";xcb"

sys.exit(main())
