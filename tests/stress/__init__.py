"""The long durability run, which CI leaves out. Start it with `python3 packaging/dev.py stress`."""

import traceback
from collections import Counter


class Faults:
    """Tracebacks, counted by where they came from, so that one cause is shown once."""

    def __init__(self):
        self.counts = Counter()

    def note(self, error, context=""):
        last = [frame for frame in traceback.extract_tb(error.__traceback__) if "tracker" in frame.filename][
            -1:
        ]
        place = (type(error).__name__, *((frame.filename, frame.lineno) for frame in last))
        if not self.counts[place]:
            print(f"--- {context}\n{''.join(traceback.format_exception(error, limit=-6))}", flush=True)
        self.counts[place] += 1

    def __len__(self):
        return self.counts.total()
