"""Regenerates the manual's pictures, lists and schemas. Start it with `python3 packaging/dev.py docs`."""

import os
import sys
import tempfile

from tests.manual import DOCS, lists, pictures
from tests.ui.gm import Gm
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for rules in RULE_SETS:
        (DOCS / "schema" / f"{rules}.json").write_text(campaign_file.schema(rules), "utf-8")
    for name, (caption, set_up) in pictures.PICTURES.items():
        if sys.argv[1:] and name not in sys.argv:
            continue
        with tempfile.TemporaryDirectory() as home:
            os.environ["ENCOUNTER_TRACKER_HOME"] = home
            gm = Gm(None).start()
            gm.window.preferences.set("theme", "dark")
            gm.window.restyle()
            image = pictures.take(gm, set_up, with_odds=True)
            image.setText("Caption", caption)
            assert image.save(str(DOCS / "images" / f"{name}.png"))
            for page, text in lists.pages(gm.window.registry).items():
                (DOCS / page).write_text(text, "utf-8")
            gm.quit()


if __name__ == "__main__":
    main()
