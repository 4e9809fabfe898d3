"""Regenerates the manual's lists, schemas and pictures. Start it with `python3 packaging/dev.py docs`.

With `lists` it leaves the pictures alone, and with pictures' names it takes only those.
"""

import os
import sys
import tempfile
from contextlib import contextmanager

from tests.manual import DOCS, lists, pictures
from tests.ui.gm import Gm
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file


@contextmanager
def new_window():
    with tempfile.TemporaryDirectory() as home:
        os.environ["ENCOUNTER_TRACKER_HOME"] = home
        gm = Gm(None).start()
        gm.window.preferences.set("theme", "dark")
        gm.window.restyle()
        yield gm
        gm.quit()


def main(wanted):
    if unknown := set(wanted) - {"lists", *pictures.PICTURES}:
        sys.exit(f"There is no picture called {min(unknown)}.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for rules in RULE_SETS:
        (DOCS / "schema" / f"{rules}.json").write_text(campaign_file.schema(rules), "utf-8")
    with new_window() as gm:
        for page, text in lists.pages(gm.window.registry).items():
            (DOCS / page).write_text(text, "utf-8")
    for name, (caption, set_up) in pictures.PICTURES.items():
        if name in wanted or not wanted:
            with new_window() as gm:
                image = pictures.take(gm, set_up, with_odds=True)
                image.setText("Caption", caption)
                assert image.save(str(DOCS / "images" / f"{name}.png"))


if __name__ == "__main__":
    main(sys.argv[1:])
