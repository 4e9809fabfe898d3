import json
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QComboBox, QMenu

from tests.storage.importers.files import PARTY, png, two_rooms
from tracker.control.campaign import library as shelves
from tracker.core.actions.combatants import Add
from tracker.core.actions.map_edit import MakeZones
from tracker.core.actions.tokens import Place
from tracker.core.map.geometry import rectangle
from tracker.core.state.board import Board, Zone
from tracker.core.state.library import shipped_templates
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.storage import folders
from tracker.storage.campaign import pictures
from tracker.storage.user import personal_library
from tracker.ui.importing.intake import TEMPLATE_TYPE
from tracker.ui.widgets import paint


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return written


@pytest.fixture
def empty(gm):
    gm.play(rule_set("cinematic").new_campaign("Job"))
    return gm


def drop(gm, what, at=(5, 5)):
    data, how = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setData(TEMPLATE_TYPE, what) if isinstance(what, bytes) else data.setUrls([QUrl.fromLocalFile(what)])
    point = gm.space.map.view.mapTo(gm.window, gm.pixel(at))
    QApplication.sendEvent(gm.window, QDragEnterEvent(point, Qt.DropAction.CopyAction, data, *how))
    QApplication.sendEvent(gm.window, QDropEvent(QPointF(point), Qt.DropAction.CopyAction, data, *how))
    gm.settle()


def paste(gm, text):
    QApplication.clipboard().setText(text.replace(",", "\t"))
    gm.key("Ctrl+V")


def names(gm):
    return [c.name for c in gm.table.everyone()]


def test_an_empty_campaign_is_a_ready_fight_within_25_inputs(empty, write):
    gm = empty
    for path in (write("party.csv", PARTY), write("yard.dd2vtt", json.dumps(two_rooms()))):
        gm.menu("File", "Import")
        gm.pick_file(path)
        gm.finish_import()
    gm.menu("Campaign", "Library")
    gm.activate(library := gm.dialog)
    for wanted in ("6 gangers", "van"):
        gm.type(wanted)
    gm.click("Close", library)
    gm.activate()
    gm.click("Place everyone")
    assert gm.inputs <= 25
    everyone = gm.table.everyone()
    assert [c.player for c in everyone] == [True] * 4 + [False] * 7
    assert [c.kind for c in everyone].count("vehicle") == 1
    assert gm.table.board.backdrop and all(gm.table.place(c.id) for c in everyone)


def test_the_preview_matches_a_column_and_the_import_is_one_undo(empty):
    gm = empty
    paste(gm, "Name,Quickness,BT\nAda,9,5\nBo,4,lots")
    page = gm.preview().pages.widget(0)
    assert "Column Quickness" in page.notes.toPlainText()
    assert "Row 3, column BT (BODY)" in page.notes.toPlainText()
    gm.set(page.columns["Quickness"], "REF")
    assert gm.preview().confirm.text() == "Import the rest"
    gm.finish_import()
    assert (names(gm), gm["Ada"].base("REF")) == (["Ada"], 9)
    gm.key("Ctrl+Z")
    assert not names(gm)


def test_the_party_pasted_again_is_updated_and_the_preview_says_how(empty):
    gm = empty
    paste(gm, PARTY)
    assert "Heavy pistol: 3d6 AP" in gm.preview().pages.widget(0).in_full.toPlainText()
    gm.finish_import()
    paste(gm, "Name,REF\nInes,9")
    notes = gm.preview().pages.widget(0).notes
    assert "Ines: REF 7 → 9" in notes.toPlainText() and "BODY" not in notes.toPlainText()
    where = next(box for box in gm.dialog.findChildren(QComboBox) if box.accessibleName() == "Where to")
    gm.set(where, where.itemText(0))
    assert "Already here, and added again with a number: Ines." in notes.toPlainText()
    gm.set(where, "Update the 1 sheet of the same name")
    gm.finish_import()
    assert (len(names(gm)), gm["Ines"].base("REF")) == (4, 9)


def test_a_long_import_shows_progress_and_is_cancelled(empty, write):
    drop(empty, write("army.csv", "Name,REF\n" + "Soldier,5\n" * 20_000))
    dialog = empty.dialog
    assert dialog.progress.isVisible() and not dialog.confirm.isEnabled()
    job = dialog._job
    empty.click("Cancel", dialog)
    assert job.wait(30) and not job.finds[0].sheets and not names(empty)


def test_a_dropped_picture_is_scaled_packed_and_missed_without_failing(empty, write, tmp_path):
    gm = empty

    def colour_at(spot):
        return gm.space.map.view.grab().toImage().pixelColor(gm.pixel(spot)).name()

    drop(gm, write("yard.png", png()))
    gm.finish_import()
    gm.drag_map((5, 5), (15, 5))
    gm.type("20")
    assert gm.table.board.backdrop.size == pytest.approx((60, 30), rel=0.02)
    gm.session.do(Add, name="Ada")
    gm.session.do(Place, who=gm["Ada"].id, at=(30, 10))
    drop(gm, write("ada.png", png(colour=b"\0\0\xff")), "Ada")
    assert (colour_at((10, 10)), colour_at("Ada")) == ("#ff0000", "#0000ff")
    gm.menu("File", "Pack campaign")
    gm.pick_file(tmp_path / "job.campaignpack")
    first = gm.session.document.path
    for picture in pictures.folder_of(first).iterdir():
        picture.unlink()
    gm.window.files.open(tmp_path / "job.campaignpack")
    gm.activate()
    assert (colour_at((10, 10)), colour_at("Ada")) == ("#ff0000", "#0000ff")
    shutil.rmtree(folders.picture_copies_folder())
    shutil.rmtree(pictures.folder_of(first))
    gm.window.files.open(first)
    gm.activate()
    assert "No picture for the map and Ada" in gm.space.map._hint.text()


def test_the_library_is_dragged_to_the_map_and_to_a_token(empty):
    gm = empty
    gm.session.do(MakeZones)
    gm.key("Ctrl+L")
    library = gm.dialog
    for wanted, at in (("sniper", (5, 5)), ("light pistol", "Sniper")):
        gm.set(library.search, wanted)
        drop(gm, library.list.chosen.template.model_dump_json().encode(), at)
    assert gm["Sniper"].at == pytest.approx((5, 5), abs=0.2)
    assert gm["Sniper"].weapons[-1].name.startswith("Light pistol")
    gm.choose(library.save.menu(), "In my library, for every campaign", "Opponents")
    assert (library.list.chosen.shelf, library.list.chosen.template.kind) == ("personal", "squad")


def go_to(grid, line, column):
    grid.view.setCurrentIndex(index := grid.cells.index(line, grid.cells.columns.index(column)))
    return index


def test_the_grid_takes_typing_and_pasting(empty):
    gm = empty
    gm.key("Ctrl+G")
    grid = gm.dialog
    gm.write("Ada")
    gm.key("Tab")
    ref = go_to(grid, 0, "REF")
    paste(gm, "9,4")
    gm.write("x")
    gm.key("Tab")
    assert "Ada, REF: “x” is not a number" in grid.problem.text()
    for text in ("11", "2"):
        gm.write(text)
        gm.key("Tab")
    assert not grid.problem.text() and "not a number" in ref.data(Qt.ItemDataRole.ToolTipRole)
    assert [gm["Ada"].base(stat) for stat in ("REF", "BODY", "COOL")] == [9, 11, 2]


def test_enter_goes_down_the_grids_column(empty):
    gm = empty
    gm.key("Ctrl+G")
    grid = gm.dialog
    gm.type("Ada", "Bo", "Cy")
    go_to(grid, 0, "Wounds")
    gm.type("1", "2", "3")
    assert [(c.name, c.wounds) for c in gm.table.everyone()] == [("Ada", 1), ("Bo", 2), ("Cy", 3)]


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("cinematic", ("Wounds", "SP Head", "SP Left leg", "Rounds")),
        ("zones", ("Health", "Stress", "AR", "Ammo dice")),
        ("tactical", ("Wounds", "Stress", "Armour")),
        ("gunfight", ("Health", "Durability", "Rounds", "Ammo carried")),
        ("squad", ("Wounds", "Against shots")),
    ],
)
def test_the_grid_opens_on_what_a_fight_changes_and_names_each_row_once(gm, rules, wanted):
    gm.start(sample=rules)
    gm.key("Ctrl+G")
    grid = gm.dialog
    for name in wanted:
        go_to(grid, 0, name)
        assert grid.view.horizontalScrollBar().value() == 0, name
    assert not grid.view.names.isVisible() and not grid.view.verticalHeader().isVisible()
    go_to(grid, 0, "Notes")
    assert grid.view.names.isVisible()
    assert grid.view.visualRect(go_to(grid, 0, wanted[0])).left() >= grid.view.columnWidth(0)


def test_encounters_are_made_noted_finished_and_rested_from(gm):
    gm.start(sample="cinematic")
    wounds = gm["Mara"].wounds
    gm.key("Ctrl+E")
    dialog = gm.dialog
    gm.click("New", dialog)
    gm.type("Rooftop")
    dialog.notes.setFocus()
    gm.type("Wind")
    gm.click("Close", dialog)
    gm.activate()
    assert (gm.table.encounter.name, gm.table.encounter.notes) == ("Rooftop", "Wind\n")
    gm.click(gm.window.top_bar.fight.title)
    gm.choose(QApplication.activePopupWidget(), gm.table.campaign.encounters[0].name)
    gm.menu("Campaign", "Finish this encounter")
    gm.click("Finish", gm.dialog)
    gm.activate()
    assert (gm.table.encounter.name, gm["Mara"].wounds) == ("Rooftop", wounds) and wounds
    gm.menu("Campaign", "The cast")
    gm.click("Heal", gm.dialog)
    assert gm["Mara"].wounds == 0


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_export_and_dialog_works_with_every_sample(gm, rules, tmp_path):
    gm.start(sample=rules)
    for name, file in (("summary", "a.pdf"), ("sheets", "b.pdf"), ("map", "c.png"), ("roster", "d.csv")):
        gm.window.registry.actions[f"export {name}"].trigger()
        gm.pick_file(tmp_path / file)
    assert (tmp_path / "a.pdf").read_bytes().count(b"/Type /Page\n") == 1
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")
    assert QImage(str(tmp_path / "c.png")).width() > 1000
    assert all(name in (tmp_path / "d.csv").read_text("utf-8-sig") for name in names(gm))
    for name in ("show cast", "show grid", "show library", "show notes", "list encounters"):
        gm.window.registry.actions[name].trigger()
        dialog = gm.dialog
        assert dialog.width() <= 1366 and dialog.grab().height() <= 768
        dialog.close()
        gm.activate()


def test_a_sheet_left_to_its_player_says_so(gm):
    def shown():
        rows = gm.space.order.view.rows
        key = next(key for key in rows.keys if key[1] == gm["Mara"].id)
        return "Left to player" in [
            chip.text for chip in rows.shown(key).chips
        ], gm.space.sheet.left.isVisible()

    gm.start(sample="cinematic")
    gm.click_row("Mara")
    gm.row_menu("Mara", "Leave to the player")
    assert shown() == (True, True)
    gm.row_menu("Mara", "Take back from the player")
    assert shown() == (False, False)


def test_saving_over_a_library_entry_asks_and_loses_nothing(empty):
    gm = empty

    def mine():
        return {t.name: t.data["notes"] for t in personal_library.load("cinematic")}

    def save(notes):
        gm.session.edit(gm["Ada"].id, notes=notes)
        gm.choose(gm.dialog.save.menu(), "In my library, for every campaign", "Ada")

    gm.session.do(Add, name="Ada")
    gm.click_row("Ada")
    gm.key("Ctrl+L")
    save("first")
    save("second")
    assert mine() == {"Ada": "first"} and gm.dialog.name.text() == "Ada 2"
    assert gm.dialog.height() >= gm.dialog.heightForWidth(gm.dialog.width())
    gm.key("Return")
    save("third")
    gm.click("Replace the old one", gm.dialog)
    assert mine() == {"Ada": "third", "Ada 2": "second"}
    gm.click("Close", gm.dialog)
    gm.activate()
    gm.key("Ctrl+L")
    menu = gm.dialog.entry.menu()
    menu.aboutToShow.emit()
    QMenu.menuInAction(menu.actions()[-1]).actions()[0].trigger()
    assert mine() == {"Ada": "first", "Ada 2": "second"}
    assert [t.data["notes"] for t in shelves.to_put_back("cinematic")] == ["third"]
    gm.choose(menu, "Rename")
    naming = gm.dialog
    gm.type("ada 2")
    assert "already on that shelf" in naming.problem.text()
    gm.set(naming.name, "Boss")
    gm.key("Return")
    assert mine() == {"Boss": "first", "Ada 2": "second"}


def test_copying_many_entries_asks_before_replacing_any(empty):
    gm = empty
    old, other = shipped_templates("cinematic")[:2]
    new = old.but(data={**old.data, "notes": "new"})
    shelves.restock(gm.session.controller, "personal", [old])
    shelves.restock(gm.session.controller, "campaign", [new, other])
    gm.key("Ctrl+L")
    gm.choose(gm.dialog.entry.menu(), "Copy the campaign's 2 listed here to my library")
    assert personal_library.load("cinematic") == (old,)
    gm.click("Replace them", gm.dialog)
    assert (personal_library.load("cinematic"), shelves.to_put_back("cinematic")) == ((new, other), [old])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_library_and_the_notes_leave_the_map_and_the_order_in_view(gm, rules):
    def covered(key):
        gm.activate()
        gm.key(key)
        dialog = gm.dialog.geometry()
        docks = gm.space.docks.items()
        return {name for name, d in docks if dialog.intersects(d.rect().translated(d.mapToGlobal(QPoint())))}

    gm.start(sample=rules)
    assert covered("Ctrl+L") <= ({"bar", "sheet"} if rules == "squad" else {"bar"})
    assert not covered("Ctrl+J") & {"map", "order"}


def test_a_plain_picture_asks_for_its_scale_in_full(empty, write):
    drop(empty, write("yard.png", png()))
    empty.finish_import()
    prompt = empty.space.map.prompt
    assert prompt.isVisible() and prompt.text().startswith("Set the scale")
    assert prompt.height() >= prompt.heightForWidth(prompt.width())
    empty.click("Skip")
    assert not prompt.isVisible()


def test_zone_names_keep_clear_of_each_other_and_tray_names_keep_their_numbers(empty):
    outlines = {"Outside": rectangle(0, 0, 30, 20), "Gatehouse": rectangle(0.5, 0, 12, 8)}
    zones = {name: Zone(id=name, name=name, outline=outline) for name, outline in outlines.items()}
    campaign = empty.table.campaign
    empty.play(campaign.with_encounter(campaign.encounter.but(board=Board(zones=zones))))
    (first, here), (second, there) = (
        each for each in empty.space.map.view.arrangement.labels if each[0].look == "title"
    )
    assert {first.text, second.text} == {"Outside", "Gatehouse"} and not here.intersects(there)
    name = paint.fitted_name("Ganger 12", 44, 11)
    assert name.startswith("G") and name.endswith("12") and paint.width(name, 11) <= 44


def test_the_library_gives_way_to_a_form_beneath_it(gm):
    gm.start(sample="cinematic")
    gm.key("Ctrl+L")
    gm.dialog.finished.connect((closed := []).append)
    gm.activate()
    gm.click("Fire")
    assert closed and gm.session.draft


def test_the_library_shows_a_count_only_for_what_it_adds_several_of(empty):
    empty.menu("Campaign", "Library")
    library = empty.dialog
    library.search.setText("3 grenade")
    assert not library.times.isVisible()
    library.search.setText("3 ganger")
    assert (library.times.isVisible(), library.times.value()) == (True, 3)
