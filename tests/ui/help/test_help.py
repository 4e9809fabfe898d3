import subprocess
import sys

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QLabel

import tracker
from tracker.ui.help import pages
from tracker.ui.help.manual import Manual

FILLER = "Words.\n\n" * 80


@pytest.fixture
def manual(gm, tmp_path, monkeypatch):
    folder = (tmp_path / "docs").resolve()
    (folder / "rules").mkdir(parents=True)
    (folder / "README.md").write_text("# Front\n\n[Zones](rules/zones.md), then [backups](backups.md).")
    (folder / "backups.md").write_text("# Backups\n\nRestore one.")
    (folder / "aside.md").write_text("# Aside")
    (folder / "rules" / "zones.md").write_text(f"# Zones\n\n{FILLER}## The GM's dice\n\nRestore.\n\n{FILLER}")
    monkeypatch.setattr(pages, "FOLDER", folder)
    gm.start().key("F1")
    return gm.dialog


def listed(manual):
    items = map(manual.contents.item, range(manual.contents.count()))
    return [item.text() for item in items if not item.isHidden()]


def top_line(manual):
    return manual.view.cursorForPosition(manual.view.rect().topLeft() + manual.view.rect().center() / 20)


def test_the_contents_are_what_the_front_page_links_to(manual):
    assert listed(manual) == ["Front", "Zones", "Backups"]
    assert manual.view.toPlainText().startswith("Front")


def test_a_link_goes_to_its_heading_and_back_returns(gm, manual):
    manual.view.anchorClicked.emit(QUrl("rules/zones.md#the-gms-dice"))
    assert top_line(manual).block().text() == "The GM's dice"
    manual.view.anchorClicked.emit(QUrl("../backups.md"))
    assert manual.view.toPlainText().startswith("Backups")
    gm.click(manual.back)
    assert top_line(manual).block().text() == "The GM's dice"
    gm.click(manual.back)
    assert manual.view.toPlainText().startswith("Front")
    assert not manual.back.isEnabled()


def test_a_link_out_of_the_manual_says_so(manual):
    manual.view.anchorClicked.emit(QUrl("../tracker/cli.py"))
    assert "cli.py is with the source code" in manual.problem.text()
    assert manual.view.toPlainText().startswith("Front")


def test_a_search_keeps_the_pages_that_have_the_words(manual):
    manual.search.setText("restore")
    assert listed(manual) == ["Zones", "Backups"]
    assert [mark.cursor.selectedText() for mark in manual.view.extraSelections()] == ["Restore"]
    manual.search.setText("dragons")
    assert manual.problem.text() == "No page has those words."


def test_f1_twice_opens_one_manual(gm, manual):
    gm.activate(gm.window)
    gm.key("F1")
    assert gm.window.findChildren(Manual) == [manual]


def test_every_real_page_is_shown_under_its_title(gm):
    gm.start().key("F1")
    manual = gm.dialog
    assert manual.pages[0].path.name == "README.md"
    for index, page in enumerate(manual.pages):
        manual.contents.setCurrentRow(index)
        assert manual.view.toPlainText().startswith(page.title)


def test_about_gives_the_version_and_the_lgpl(gm):
    gm.start().window.registry.actions["about"].trigger()
    about = gm.dialog
    assert f"Encounter Tracker {tracker.__version__}" in [each.text() for each in about.findChildren(QLabel)]
    assert "RIGHT TO REPLACE" in about.text.toPlainText()
    titles = [about.licences.item(n).text() for n in range(about.licences.count())]
    about.licences.setCurrentRow(titles.index("GNU LGPL 3"))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in about.text.toPlainText()


FINDER = """
import sys
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from tracker.cli import main
from tracker.ui.app.start import open_window
from tracker.ui.app.mac import MacApplication

main(["new", sys.argv[1]])
app = MacApplication([])
window = open_window()
app.serve(window.context, window.top_bar.menus)
app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(sys.argv[1])))
print(window.session.document.path.name, [menu.text() for menu in window.top_bar.menus.actions()][-2:])
window.close()
"""


def test_a_campaign_sent_by_finder_opens(tmp_path):
    """In a process of its own, since there can be only one application."""
    command = [sys.executable, "-c", FINDER, str(tmp_path / "Heist.campaign")]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines()[-1] == "Heist.campaign ['Window', '&Help']"
