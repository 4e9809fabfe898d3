"""Regenerates the manual's screenshots and schemas. Start it with `python3 packaging/dev.py docs`."""

import os
import tempfile
from pathlib import Path

from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.samples import sample_names

DOCS = Path(__file__).parent.parent / "docs"


def screenshots(gm):
    def save(name, widget=None):
        gm.session.document.flush()
        gm.window.top_bar.fight.show_saved()
        gm.settle()
        assert (widget or gm.window).grab().save(str(DOCS / "images" / f"{name}.png"))

    def sample(name):
        gm.window.files.sample(name)
        gm.activate()
        gm.lift_curtain()

    gm.start()
    for name in sample_names():
        sample(name)
        save(name.replace("/", "-"))
    sample("cinematic")
    gm.key("S")
    gm.click_row("Ganger 2")
    while not gm.space.bar.odds.odds.settled:
        gm.settle()
    save("attack")
    gm.key("Return")
    gm.type("=30")
    gm.write("14 torso")
    save("prompt", gm.space.bar)
    audience = gm.window.audience
    audience.toggle()
    audience.screen.resize(1280, 720)
    audience.refresh()
    save("players", audience.screen)
    gm.activate()
    gm.key("Esc", "/")
    gm.write("okafor burst g2")
    save("command-bar", gm.window.focusWidget().parent())
    gm.quit()


def main():
    from tests.ui.gm import Gm

    (DOCS / "schema").mkdir(exist_ok=True)
    for rules in RULE_SETS:
        (DOCS / "schema" / f"{rules}.json").write_text(campaign_file.schema(rules), "utf-8")
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"ENCOUNTER_TRACKER_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        screenshots(Gm(None))


if __name__ == "__main__":
    main()
