"""The chase, the breach and the rarer sheet fields, played through the window."""

from PySide6.QtWidgets import QLineEdit

from tracker.ui.panels.sheet.gear_page import GearPage
from tracker.ui.panels.vehicles import VehiclePanel
from tracker.ui.rules.cinematic.sheet import PersonSheet


def pass_the_turn(gm, *drivers):
    """Next until the clock ticks, typing these dice at the first prompts and leaving the rest to the app."""
    tick, typed = gm.table.clock.tick, list(drivers)
    while gm.table.clock.tick == tick or gm.prompt:
        if gm.prompt:
            gm.type(typed.pop(0) if typed else "")
        else:
            gm.key("Space")


def test_a_driver_declares_from_the_panel_and_the_track_moves(gm):
    gm.start(sample="cinematic/chase")
    panel = gm.window.findChild(VehiclePanel)
    gm.click("Declare", panel)
    gm.fill(what="Keep going", speed="90")
    gm.click(gm.space.bar.form.confirm)
    before = gm.table.scene.chase.runners[gm["Van"].id].at
    pass_the_turn(gm, "9")
    assert gm.table.scene.chase.runners[gm["Van"].id].at == before + 120


def test_the_air_overlay_follows_a_leak_and_its_patches(gm):
    gm.start(sample="cinematic/breach")
    gm.layer("Air")
    assert gm.space.map.view.hidden_overlays == {"Air"}
    gm.more("Patch a hole")
    gm.click(gm.space.bar.form.confirm)
    pass_the_turn(gm)
    assert "Air 85% · holed 3″" in [mark.label for mark in gm.space.map.view.scenery.marks]


def test_cyberware_is_fitted_in_the_editor_and_switched_on_the_sheet(gm):
    gm.start(sample="cinematic/breach")
    gm.key("E")
    dialog = gm.dialog
    dialog.tabs.setCurrentIndex(
        [dialog.tabs.tabText(i) for i in range(dialog.tabs.count())].index("Cyberware")
    )
    page = dialog.tabs.currentWidget().findChild(GearPage)
    gm.type("reflex")
    gm.set(page.findChild(QLineEdit, "REF"), "3")
    gm.click("Save", dialog)
    gm.activate()
    assert gm["Ines"].cyberware[0].bonuses == {"REF": 3}
    gm.click_spot(gm.window.findChild(PersonSheet).extras, "REF +3")
    assert not gm["Ines"].cyberware[0].on


def test_the_sheet_says_how_much_int_hypoxia_has_left(gm):
    gm.start(sample="cinematic/breach")
    gm.session.type_command("Okafor is Hypoxia")
    gm.click_row("Okafor")
    whole = gm["Okafor"].base("INT")
    assert f"INT {whole - 1} of {whole}" in [
        tag.text for tag in gm.window.findChild(PersonSheet).extras.shown
    ]


def test_the_sheet_says_when_only_a_1_passes_a_stun_save(gm):
    gm.start(sample="cinematic")
    gm.click_row("Mara")
    sheet = gm.window.findChild(PersonSheet)
    sheet.change(wounds=25)
    gm.settle()
    assert sheet.level.text() == "25 · Mortal 3 · stun save needs a 1"
