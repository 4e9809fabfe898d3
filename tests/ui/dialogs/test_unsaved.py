""" "Saved" is true in the window, and where it cannot be, the GM is asked."""

import errno
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from tracker.cli import main
from tracker.storage.campaign import campaign_file


@pytest.fixture
def path(tmp_path, gm):
    path = tmp_path / "games" / "job.campaign"
    path.parent.mkdir()
    main(["new", str(path), "--rules", "cinematic", "--sample"])
    gm.start(path)
    gm.session.document.flush()
    return path


@pytest.fixture
def full(monkeypatch):
    """The folders that have no room."""
    folders, real = [], Path.open

    def limited(path, mode="r", *arguments, **named):
        if "r" not in mode and any(path.is_relative_to(folder) for folder in folders):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *arguments, **named)

    monkeypatch.setattr(Path, "open", limited)
    return folders


def rename_juno(gm):
    gm.key("/")
    gm.type("Juno rename Jay")


def has_jay(path):
    return "Jay" in [c.name for c in campaign_file.load(path).encounter.combatants.values()]


def is_asking(gm):
    return any(box.isVisible() for box in gm.window.findChildren(QMessageBox))


def answer(gm, words):
    gm.click(words, gm.dialog)
    gm.settle()
    gm.activate()


def test_a_file_replaced_by_an_older_copy_gets_the_play_back_without_a_further_key(gm, path, qtbot):
    older = path.read_bytes()
    rename_juno(gm)
    qtbot.waitUntil(lambda: has_jay(path))
    path.write_bytes(older)
    qtbot.waitUntil(lambda: "changed elsewhere 1" in gm.notice)
    assert has_jay(path)
    assert path.with_stem("job (changed elsewhere 1)").read_bytes() == older


def test_a_deleted_file_is_written_again_with_a_notice(gm, path, qtbot):
    path.unlink()
    qtbot.waitUntil(lambda: "written again" in gm.notice)
    assert campaign_file.load(path) == gm.session.controller.campaign


@pytest.mark.parametrize("whole_disk", [False, True])
def test_quitting_unsaved_asks_and_the_next_start_offers_the_play(gm, path, full, home, whole_disk):
    full += [path.parent, home] if whole_disk else [path.parent]
    rename_juno(gm)
    gm.key("Ctrl+Q")
    assert "is not in job.campaign" in gm.dialog.text() and "No space left" in gm.dialog.text()
    answer(gm, "Cancel")
    assert gm.window.isVisible()
    gm.key("Ctrl+Q")
    answer(gm, "Quit anyway")
    assert not gm.window.isVisible()
    full.clear()

    gm.start()
    assert "Warehouse ambush" in gm.dialog.text()
    answer(gm, "Ask next time")
    gm.start()
    answer(gm, "Restore that play")
    assert has_jay(path)
    assert not is_asking(gm.start())


def test_a_declined_rescue_copy_stays_among_the_backups(gm, path, full):
    full.append(path.parent)
    rename_juno(gm)
    gm.quit()
    full.clear()
    gm.start()
    answer(gm, "Keep the file")
    assert not is_asking(gm.start()) and not has_jay(path)
    gm.menu("File", "Backups")
    rows = [gm.dialog.list.topLevelItem(index) for index in range(gm.dialog.list.topLevelItemCount())]
    assert "Rescue copy" in [row.text(3) for row in rows]


def test_a_read_only_file_is_left_alone_and_quit_goes_on_after_save_as(gm, path, tmp_path):
    path.chmod(0o444)
    before = path.read_bytes()
    rename_juno(gm)
    gm.key("Ctrl+Q")
    assert "read-only" in gm.dialog.text()
    answer(gm, "Save as")
    gm.pick_file(tmp_path / "mine.campaign")
    assert not gm.window.isVisible()
    assert has_jay(tmp_path / "mine.campaign")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (before, 0o444)


def test_opening_another_campaign_asks_too(gm, path, full):
    full.append(path.parent)
    rename_juno(gm)
    gm.window.files.sample("zones")
    gm.activate()
    assert gm.session.rules.id == "cinematic"
    answer(gm, "Leave it anyway")
    assert gm.session.rules.id == "zones"
