"""The squad rules at the window."""

import pytest
from PySide6.QtWidgets import QLabel

from tests.rules.squad.deck import Deck
from tracker.ui.commands.command_bar import CommandBar


@pytest.fixture
def board(gm):
    gm.play(Deck().controller.campaign.but(gm_dice=True))
    return gm


def square(gm, name):
    return gm.table.space.centre(name)


def arrows(gm):
    return [mark for mark in gm.space.map.view.scenery.marks if mark.shape == "arrow"]


def test_a_turn_is_ordered_a_side_at_a_time_and_resolved_on_real_dice(board):
    board.click("App's dice")
    board.key("S")
    board.click_map("Cy")
    board.key("Return")
    assert board.session.actor == board["Bo"].id
    board.drag_map("Bo", square(board, "A3"))
    assert (board["Bo"].at, len(arrows(board))) == (square(board, "A2"), 2)
    board.key("Space", "Return", "G")
    board.type("b6")
    assert len(arrows(board)) == 1
    board.click("Seal orders")
    assert len(arrows(board)) == 1, "nothing is revealed while Dee can still be given an order"
    board.click("Go ahead")
    board.click("Reveal")
    assert len(arrows(board)) == 3
    assert board.space.sheet.sheet.order.shown.title != "Order sealed"
    assert board.prompt.title.text() == "Ada rolls to shoot Cy: 1d6"
    board.type("3")
    assert (board["Cy"].wounds, board["Cy"].at, board["Bo"].at) == (
        1,
        square(board, "B6"),
        square(board, "A3"),
    )
    assert board.window.top_bar.fight.round.text() == "Turn 2"
    board.key("Ctrl+Z")
    board.click("Break the seal")
    assert (board["Cy"].wounds, board["Cy"].order.square) == (0, "B6")


def test_the_window_looks_the_same_to_one_side_whatever_the_other_typed(gm, monkeypatch):
    # The suggested turn fills in on a timer, so it could be in one picture and not yet in the other.
    monkeypatch.setattr("tracker.ui.panels.action_bar.next_step._BEHIND_MILLISECONDS", 600_000)
    pictures = []
    for line in ("ada shoot cy", "ada move c2"):
        gm.play(Deck().controller.campaign)
        gm.key("/")
        gm.type(line)
        gm.key("Space", "Return", "Return")
        gm.click_row("Ada")
        assert gm.space.sheet.sheet.order.shown.title == "Order sealed"
        pictures.append(gm.space.grab().toImage())
        gm.key("/")
        assert gm.window.findChild(CommandBar).list.count() == 0
        gm.key("Esc")
    assert pictures[0] == pictures[1]


def test_sealing_a_side_asks_about_those_with_no_order_and_logs_nothing_of_it(board):
    board.key("N")
    board.click("Seal orders")
    assert "Bo has no order, and will wait." in [each.text() for each in board.prompt.findChildren(QLabel)]
    board.key("Esc", "N")
    board.click("Seal orders")
    assert (board.prompt, board.session.actor) == (None, board["Cy"].id)
    board.key("Return")
    board.click("Seal orders")
    board.click("Go ahead")
    assert (board.table.clock.round, board.table.encounter.log[-1].steps) == (2, ())


def test_last_turns_arrows_are_dimmed_and_named_and_this_turns_are_not(board):
    board.drag_map("Ada", square(board, "C2"))
    board.key("R")
    board.click("Break the seal")
    board.key("Return")
    assert [mark.faint for mark in arrows(board)] == [True]
    assert [mark.overlay for mark in arrows(board)] == ["Last turn"]
    board.drag_map("Ada", square(board, "D2"))
    assert [mark.faint for mark in arrows(board)] == [False]


def test_a_character_picked_again_stays_up_until_their_order_is_changed(board):
    board.key("N")
    board.click_row("Ada")
    board.key("G")
    assert board.session.actor == board.session.selected == board["Ada"].id
    board.type("c2")
    assert (board["Ada"].order.square, board.session.actor) == ("C2", board["Bo"].id)


def test_sight_is_shaded_for_the_selected_character(board):
    board.session.type_command("obstacle B3 high")
    board.click_row("Cy")
    seen, in_range = (set(m.points) for m in board.space.map.view.scenery.marks if m.overlay == "Sight")
    assert square(board, "B1") not in seen
    assert square(board, "J5") in seen - in_range
    assert square(board, "G5") in in_range


def test_the_sheet_sets_wounds_takes_hits_and_withdraws_an_order(board):
    sheet = board.space.sheet.sheet
    board.click_spot(sheet.wounds, "Lightly")
    board.key("H")
    board.type("1")
    board.key("N")
    board.click_row("Ada")
    assert (board["Ada"].wounds, sheet.order.shown.title) == (2, "Wait")
    board.click_spot(sheet.order, "Withdraw")
    assert board["Ada"].order is None


def test_an_item_is_added_from_the_library_in_the_editor(board):
    board.key("E")
    dialog = board.dialog
    dialog.tabs.setCurrentIndex(1)
    board.type("jump")
    board.click("Save", dialog)
    board.activate()
    assert [line.name for line in board.space.sheet.sheet.slots.shown] == ["", "Rifle", "Jump armour"]
    assert board.find("Jump", board.space.bar.actor_row)
