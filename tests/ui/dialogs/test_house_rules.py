"""The House rules dialog shows what differs from the defaults, and what is still wrong."""

import pytest
from PySide6.QtCore import Qt


@pytest.fixture
def dialog(gm):
    gm.start(sample="cinematic").menu("Edit", "House rules")
    gm.dialog.tabs.setCurrentIndex(1)
    return gm.dialog


def marked(dialog):
    return [item.text() for item in dialog.list.findItems("(changed)", Qt.MatchFlag.MatchEndsWith)]


def set_last_torso_face(dialog, text):
    model = dialog.table.model()
    model.setData(model.index(1, 1), text)


def test_a_preset_says_what_it_changed_and_marks_the_tables(gm, dialog):
    gm.choose(dialog.presets.menu(), "The base game as printed")
    assert dialog.preset_note.isVisible()
    for words in ("6 settings", "A save passes on equal", "5 tables", "Attack modifiers"):
        assert words in dialog.preset_note.text()
    assert len(marked(dialog)) == 5
    gm.choose(dialog.presets.menu(), "The base game as printed")
    assert "changed nothing" in dialog.preset_note.text()
    gm.choose(dialog.presets.menu(), "Restore every default")
    assert marked(dialog) == []


def test_an_edit_is_marked_at_once_and_its_fault_goes_when_mended(gm, dialog):
    dialog.list.setCurrentItem(dialog.list.findItems("Hit location", Qt.MatchFlag.MatchExactly)[0])
    set_last_torso_face(dialog, "5")
    assert marked(dialog) == ["Hit location (changed)"]
    assert dialog.source.text().startswith("Source: your house rule")
    gm.click("Save", dialog)
    assert "overlap" in dialog.problem.text()
    set_last_torso_face(dialog, "3")
    assert "gap" in dialog.problem.text()
    set_last_torso_face(dialog, "4")
    assert (dialog.problem.text(), marked(dialog)) == ("", [])
    assert dialog.source.text().startswith("Source: common figure")


def test_a_row_is_copied_with_what_is_being_typed_in_it_and_removed_again(gm, dialog):
    table = dialog.table
    while not gm.find("Copy row", dialog).isEnabled():
        dialog.list.setCurrentRow(dialog.list.currentRow() + 1)
    rows = table.rowCount()
    table.setFocus()
    table.setCurrentCell(0, 0)
    gm.write("7")
    gm.click("Copy row", dialog)
    assert (table.rowCount(), table.item(0, 0).text(), table.item(1, 0).text()) == (rows + 1, "7", "7")
    gm.click("Remove row", dialog)
    assert table.rowCount() == rows and len(marked(dialog)) == 1
    gm.click("Restore default", dialog)
    assert not marked(dialog)
