"""The tactical rules through the window."""

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.rules.tactical.yard import Yard
from tracker.ui.panels.order.delegate import chip_rects, pip_rects


@pytest.fixture
def playing(gm):
    gm.play(Yard().start().controller.campaign)
    return gm


def pips(gm, name):
    view = gm.space.order.view
    key = next(key for key in view.rows.keys if key[1] == gm[name].id)
    return pip_rects(gm.row_rect(name), view.rows.shown(key))


def ready(gm, name):
    return [pip.ready for pip, _ in pips(gm, name)]


def sheet_of(gm, name):
    gm.click_row(name)
    return gm.space.sheet.sheet


def test_a_shot_with_a_dive_is_played_from_the_keyboard_and_shows_on_both_rows(playing):
    gm = playing
    gm.click_row("Guard")
    gm.key("S", "Return")
    assert gm.prompt.title.text() == "Does Guard react to Ines? It takes an action too."
    gm.key("2", "1")
    gm.type("4 4")
    assert (gm["Guard"].wounds, gm["Guard"].has("Prone")) == (3, True)
    assert (ready(gm, "Ines"), ready(gm, "Guard")) == ([True, True, False, True], [True, True, False, False])


def test_a_click_on_a_pip_spends_it_or_gives_it_back(playing):
    viewport = playing.space.order.view.viewport()
    for index in (1, 3):
        playing.click_at(viewport, pips(playing, "Thug")[index][1].center())
    assert ready(playing, "Thug") == [True, False, False, False]
    playing.click_at(viewport, pips(playing, "Thug")[2][1].center())
    assert ready(playing, "Thug") == [True, True, True, False]


def test_the_form_shows_the_dice_and_dc_and_a_modifier_can_be_switched_off(playing):
    gm = playing
    gm.session.type_command("Guard take cover Car")
    gm.click_row("Guard")
    gm.key("F")
    assert (
        gm.session.form.preview.summary
        == "highest 2 of 3d6 + 2 against DC 12 · 3 actions · 4 damage · cover counts"
    )
    tags = gm.space.bar.form.tags
    index = next(i for i, tag in enumerate(tags.shown) if tag.text.startswith("Full cover"))
    gm.click_at(tags, tags.places(tags.shown)[index].center())
    assert "against DC 8" in gm.session.form.preview.summary


def test_the_sheet_is_edited_where_it_stands(playing):
    gm = playing
    gm.session.type_command("Guard take cover Car")
    sheet = sheet_of(gm, "Guard")
    gm.click_spot(sheet.wounds, "Wounds to 4")
    gm.click_spot(sheet.stress, "Stress to 2")
    for part, words, number in ((sheet.tiles, "Comes off", "3"), (sheet.durability, "durability", "6")):
        gm.click_spot(part, words)
        gm.type(number)
    gm.click_spot(sheet.in_view, "called shots")
    gm.key("H")
    gm.type("5")
    guard = gm["Guard"]
    assert (guard.wounds, guard.stress, guard.protection, guard.unseen) == (6, 3, 3, ("head",))
    assert gm.table.board.covers[guard.cover].durability == 6


def test_the_editor_changes_attributes_and_weapons(playing):
    gm = playing
    gm.key("E")
    dialog = gm.dialog
    gm.set(dialog.findChild(QLineEdit, "physique"), "6")
    dialog.tabs.setCurrentIndex(1)
    gm.set(dialog.findChild(QLineEdit, "use_dc"), "9")
    gm.click("Unmitigated", dialog)
    gm.click("Save", dialog)
    ines = gm["Ines"]
    assert (ines.capacity, ines.weapons[0].use_dc, ines.weapons[0].unmitigated) == (12, 9, True)


def test_a_click_on_holding_spends_the_reaction_and_hands_the_action_bar_over(gm):
    gm.start(sample="tactical")
    view = gm.space.order.view
    key = next(key for key in view.rows.keys if key[1] == gm["Teo"].id)
    chips = chip_rects(gm.row_rect("Teo"), view.rows.shown(key))
    gm.click_at(view.viewport(), next(rect for chip, rect in chips if chip.text == "Holding").center())
    assert (gm.session.actor, gm["Teo"].reacted, gm.table.acting(gm["Ines"].id)) == (gm["Teo"].id, True, True)
    gm.key("Esc")
    assert gm.session.actor == gm["Ines"].id


def test_holding_on_the_sheet_hands_the_action_bar_over_too(gm):
    gm.start(sample="tactical")
    tags = sheet_of(gm, "Teo").stance
    gm.click_at(tags, tags.places(tags.shown)[0].center())
    assert gm.session.actor == gm["Teo"].id


def test_a_dog_is_not_offered_a_throw_of_its_bite(gm):
    gm.start(sample="tactical")
    throw = gm.find("Throw", gm.space.bar.actor_row)
    gm.key("Space", "Space")
    assert gm.session.actor == gm["Dog"].id
    assert not throw.isVisible()
