"""The window does what the GM meant, and shows its reading first."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.fight import Fight
from tracker.ui.commands.command_bar import CommandBar
from tracker.ui.panels.log.view import DIVIDER
from tracker.ui.panels.order.delegate import chip_rects


def prepared(gm, *lines, rules="cinematic"):
    fight = Fight(rules)
    fight.do(*lines)
    gm.play(fight.controller.campaign)
    return gm


def command(gm, line):
    gm.key("/")
    gm.type(line)


@pytest.fixture
def street(gm):
    prepared(gm, "add Ada player", "add 2 Ganger", "add 2 Security guard")
    pistol = gm["Ada"].weapons[0]
    gm.session.edit(gm["Ada"].id, weapons=[pistol, pistol.but(name="Taser")])
    gm.click_row("Ada")
    return gm


def test_a_typed_shot_uses_the_weapon_picked_with_w_and_says_so(street):
    street.key("W", "/")
    street.write("shoot g2 range=5")
    assert "with Taser" in street.window.findChild(CommandBar).preview.text()
    street.key("Return")
    assert street.session.controller.pending.run.call.values["weapon"] == "Taser"


def test_a_typed_shot_at_nobody_is_at_the_bars_target(street):
    street.key("S")
    street.click_row("Ganger 2")
    street.key("/")
    street.type("shoot range=5")
    assert street.session.controller.pending.run.call.values["target"] == street["Ganger 2"].id


@pytest.mark.parametrize(("typed", "meant"), [("Ganger 2", "Ganger 2"), ("S2", "Security guard 2")])
def test_a_target_is_typed_with_its_space_or_as_its_token(street, typed, meant):
    street.key("S")
    street.write(typed)
    assert QApplication.activePopupWidget() is None
    assert street.session.form.values["target"] == street[meant].id


def test_initiative_is_asked_for_in_the_seating_order_every_turn(gm):
    prepared(gm, "add Ada player", "add Bo player", "add Cy player")
    gm.menu("Campaign", "Seating order")
    dialog = gm.dialog
    for words in ("Down", "Down", "Save"):
        gm.click(words, dialog)
    gm.activate()
    gm.key("Space")
    for dice in ("2, 9, 5", "9, 2, 5"):
        assert [row.label for row in gm.prompt.asked.rows] == ["Bo", "Cy", "Ada"]
        gm.type(dice)
        gm.key("Space", "Space", "Space")


def test_each_field_shows_its_reading_before_enter(gm):
    prepared(gm, "add Ada player", "add Bo player")
    gm.session.edit(gm["Ada"].id, stats=gm["Ada"].stats | {"REF": 8})
    gm.key("Space")
    gm.write("4, 77")
    assert [line.text() for line in gm.prompt.readings] == ["die 4, total 12", "?"]
    assert "cannot show 77" in gm.prompt.hint.text()


def test_an_enter_behind_a_choices_number_does_not_answer_the_next_question(gm):
    prepared(gm, "add Ada player", "add Thug", rules="zones")
    command(gm, "Ada roll Mobility")
    gm.type("0")
    assert "Push" in gm.prompt.title.text()
    gm.key(
        next(each.text()[0] for each in gm.prompt.options if "Yes" in each.text() or "Push" in each.text())
    )
    asked = gm.prompt
    gm.key("Return")
    assert gm.prompt is asked and asked.first.hasFocus()


def test_the_kind_that_was_picked_beats_the_library(gm):
    prepared(gm, "add Ada")
    gm.click("+ Add")
    gm.fill(name="Tank")
    assert gm.session.form.preview.summary == "The library's Tank, a vehicle."
    gm.fill(kind="Person")
    assert gm.session.form.preview.summary == "A blank person."
    gm.key("Return")
    assert gm["Tank"].kind == "person"


def test_a_guard_from_the_library_is_no_guard_dog(gm):
    prepared(gm, "add Ada", rules="tactical")
    gm.key("Ctrl+L")
    gm.activate(gm.dialog)
    gm.type("2 guard")
    assert [c.name for c in gm.table.everyone()] == ["Ada", "Security guard 1", "Security guard 2"]


def test_add_goes_on_adding_players_and_selects_each(gm):
    prepared(gm)
    gm.click("+ Add")
    gm.fill(name="Ada")
    gm.click("A player's character")
    gm.key("Return")
    gm.click("+ Add")
    gm.type("Bo")
    assert (gm["Bo"].player, gm["Bo"].side, gm.session.selected) == (True, "Crew", gm["Bo"].id)


def test_ticking_a_players_character_takes_them_off_the_opponents(gm):
    prepared(gm, "add Ada", "add Thug")
    gm.click_row("Ada")
    gm.key("E")
    dialog = gm.dialog
    gm.click("A player's character", dialog)
    gm.click("Save", dialog)
    assert (gm["Ada"].side, gm["Thug"].side) == ("Crew", "Opponents")


def test_no_key_is_lost_along_a_new_row_of_the_grid(gm):
    prepared(gm)
    gm.key("Ctrl+G")
    grid = gm.dialog
    # All the keys arrive before the event loop turns, as they do behind a slow repaint.
    for char in "Ada\tGang\t9\t7\nX":
        key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(char) or Qt.Key(ord(char.upper()))
        press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, char)
        QApplication.sendEvent(grid.focusWidget(), press)
    gm.settle()
    typed = [grid.cells.text(0, at) for at in range(5) if not grid.cells.is_tick_box(grid.cells.index(0, at))]
    assert typed[:4] == ["Ada", "Gang", "9", "7"]


def test_the_chips_that_do_not_fit_open_as_a_list(gm):
    names = ["Twitchy and trembling", "Covered in soot", "Out of breath", "Seeing double"]
    prepared(gm, "add Ada", *(f'Ada is "{name}"' for name in names))
    view = gm.space.order.view
    more, rect = chip_rects(gm.row_rect("Ada"), view.rows.shown(view.rows.keys[0]))[-1]
    assert more.text.startswith("+")
    gm.click_at(view.viewport(), rect.center())
    menu = QApplication.activePopupWidget()
    assert [item.text() for item in menu.actions()] == names
    menu.close()


def test_the_log_divides_turns(gm):
    prepared(
        gm, "add Ada", "add Bo", "Ada initiative 9", "Bo initiative 3", "start", "Bo takes 1 torso", "next"
    )
    for line in ("Ada takes 1 torso", "next", "Ada takes 1 torso"):
        command(gm, line)
    lines = gm.space.bar.log.lines
    assert [lines.words(key) for key in lines.keys if key[1] == DIVIDER] == [
        "Round 1, turn 1",
        "Before the fight",
    ]
    first_hit = next(entry for entry in gm.table.encounter.log if entry.headline.startswith(gm["Bo"].ref))
    assert first_hit.id in lines.turn_ends


def test_the_sheet_is_that_of_the_player_who_must_save(street):
    street.click_row("Ganger 1")
    command(street, "Ada takes 6 torso")
    assert "stun" in street.prompt.title.text()
    assert street.space.sheet.who == street["Ada"].id


def test_the_vehicle_panel_follows_the_vehicle_that_is_hit(gm):
    prepared(gm, "add Ada", "add Cab kind=vehicle", "add Lorry kind=vehicle")
    command(gm, "Lorry takes 25 engine")
    assert gm.space.docks["side"].widget().who == gm["Lorry"].id


def test_end_fight_finds_the_command_that_finishes_it(street):
    street.key("/")
    street.write("end fight")
    assert street.window.findChild(CommandBar).preview.text() == "Enter: Finish this encounter"


def test_an_empty_vehicle_joins_the_side_of_whoever_takes_its_wheel(gm):
    prepared(gm, "add Ada player", "add Thug", "add Van")
    command(gm, "Ada board Van")
    command(gm, "Thug board Van")
    assert gm["Van"].side == "Crew"


def test_a_question_keeps_the_keyboard(street):
    command(street, "start")
    street.key("*")
    late = next(c.name for c in street.table.everyone() if not street.table.acting(c.id))
    command(street, f"{late} aim")
    asked = street.prompt
    assert "Go ahead" in asked.title.text()
    street.write("hit")
    assert street.session.draft is None and asked.hasFocus()
    command(street, "next")
    assert "Finish or cancel" in street.notice
    street.key("Return")
    assert street.prompt is None and street.session.controller.undo_label.endswith("aim")
