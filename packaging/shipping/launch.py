"""Where the frozen app starts."""

import os
import sys

from tracker.cli import main

# The bundle's libraries are not for the programs that it starts, such as a browser.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
