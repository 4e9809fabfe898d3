"""Pasted stat blocks, and the editor."""

import pytest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit

from tests.fight import Fight
from tests.storage.importers.blocks import BLOCKS
from tests.ui.campaign.test_preparing import go_to
from tracker.ui.panels.sheet.gear_page import GearPage
from tracker.ui.rules.cinematic.sheet import PersonSheet


@pytest.fixture
def ada(gm):
    fight = Fight()
    fight.add("Ada")
    gm.play(fight.controller.campaign)
    gm.click_row("Ada")
    return gm


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.key("Ctrl+V")


def editing(gm, title):
    gm.key("E")
    tabs = gm.dialog.tabs
    tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index(title))
    return tabs.currentWidget().findChild(GearPage) or tabs.currentWidget()


def test_four_typed_characters_six_mooks_a_pasted_boss_and_a_car_take_at_most_60_inputs(gm):
    gm.play(Fight().controller.campaign)
    gm.inputs = 0
    gm.key("Ctrl+G")
    grid = gm.dialog
    typed = {
        "Name": ("Ada", "Bo", "Cy", "Di"),
        "Side": ("Crew",) * 4,
        "Weapon": ("Shotgun", "Heavy pistol", "Assault rifle", "Sword"),
        "Skill": ("5", "7", "6", "4"),
        "Armour": ("Flak vest", "Light jacket", "Heavy jacket", "Full plate"),
        "REF": ("8", "9", "7", "6"),
        "BODY": ("7", "5", "9", "10"),
    }
    for column, cells in typed.items():
        go_to(grid, 0, column)
        gm.inputs += 1
        gm.type(*cells)
    gm.click("Close", grid)
    gm.activate()
    gm.key("/")
    gm.type("add 6 Ganger")
    gm.key("/")
    gm.type("add Saloon car")
    paste(gm, BLOCKS["cinematic"])
    gm.finish_import()
    assert gm.inputs <= 60
    everyone = gm.table.everyone()
    assert len(everyone) == 12 and [c.name for c in everyone if c.player] == ["Ada", "Bo", "Cy", "Di"]
    assert (gm["Ada"].weapons[0].special, gm["Ada"].skill("Rifle"), gm["Di"].base("BODY")) == (
        "shotgun",
        5,
        10,
    )
    assert gm["Ada"].armour[0].sp["torso"] and gm["Teal"].skill("Handgun") == 7


def test_the_preview_sets_the_text_beside_the_sheet_and_marks_what_was_not_understood(ada):
    paste(ada, "Teal\nREF 9, Moxie 4\nWeapons: Knife")
    page = ada.preview().pages.widget(0)
    assert [mark.cursor.selectedText() for mark in page.source.extraSelections()] == ["Moxie 4"]
    assert "REF 9" in page.in_full.toPlainText() and "Knife: 1d6 edged" in page.in_full.toPlainText()


def test_a_pasted_weapon_line_goes_to_whoever_is_selected(ada):
    paste(ada, "Brakko Nine P +1 J C 3d6 (11mm) 8 2 VR 50m")
    ada.finish_import()
    assert [weapon.name for weapon in ada["Ada"].weapons] == ["Medium pistol", "Brakko Nine"]
    assert not ada.table.campaign.library


def test_the_editor_has_the_paper_sheets_order(ada):
    fields = [field.objectName() for field in editing(ada, "Stats and skills").findChildren(QLineEdit)]
    assert fields[:9] == ["INT", "REF", "TECH", "COOL", "ATTR", "LUCK", "MA", "BODY", "EMP"]
    assert {"role", "humanity"} <= set(fields)
    assert fields.index("Athletics") < fields.index("Handgun") < fields.index("Notice")


def test_gear_is_found_by_typing_with_its_figures_beside_its_name(ada):
    page = editing(ada, "Weapons")
    ada.write("heavy pi")
    assert page.matches.item(0).text().startswith("Heavy pistol  ·  3d6, ROF 2")
    ada.key("Return")
    ada.click(page.findChild(QCheckBox, "smart"))
    page.setFocus()
    ada.type("Monokatana 4d6")
    ada.click("Save", ada.dialog)
    _, pistol, katana = ada["Ada"].weapons
    assert (pistol.damage, pistol.smart) == ("3d6", True)
    assert (katana.name, katana.use, katana.special, katana.damage) == ("Monokatana", "melee", "mono", "4d6")


def test_a_blank_weapon_takes_the_typing_and_the_figures_that_an_import_would_give(ada):
    page = editing(ada, "Weapons")
    ada.click("Blank", page)
    ada.write("Monokatana")
    ada.click("Blank", page)
    ada.write("Chain")
    ada.set(page.findChild(QComboBox, "use"), "Melee")
    ada.click("Save", ada.dialog)
    figures = [(w.name, w.use, w.damage_type, w.range) for w in ada["Ada"].weapons]
    assert figures == [
        ("Medium pistol", "ranged", "ballistic", 50),
        ("Monokatana", "melee", "edged", 1),
        ("Chain", "melee", "blunt", 1),
    ]


def test_a_cyberlimb_is_marked_on_the_figure(ada):
    editing(ada, "Cyberware")
    ada.type("cyberarm")
    ada.click("Save", ada.dialog)
    plates = ada.window.findChild(PersonSheet).figure.shown
    assert [(plate.location, plate.cyberlimb) for plate in plates if plate.cyberlimb] == [
        ("right arm", (20, 20))
    ]
