"""The sample gunfight, played with the mouse and the keyboard. Hale is acting, at E5."""

import pytest
from PySide6.QtWidgets import QLineEdit

from tracker.rules.gunfight.mechanics import action_costs


@pytest.fixture
def gm(gm):
    return gm.start(sample="gunfight")


def square(gm, name):
    return gm.table.space.centre(name)


def sheet(gm):
    return gm.space.sheet.sheet


def test_dragging_a_token_spends_the_move_pool_and_is_one_undo(gm):
    gm.drag_map("Hale", square(gm, "B6"))
    assert (gm.table.place(gm["Hale"].id), action_costs.move_left(gm["Hale"])) == ("B6", 3)
    assert [pip.ready for pip in gm.table.rules.presenter.row(gm.table, gm["Hale"].id).pips].count(
        True
    ) == 2 + 3
    gm.key("Ctrl+Z")
    assert (gm.table.place(gm["Hale"].id), action_costs.move_left(gm["Hale"])) == ("E5", 6)


def test_a_drag_into_overwatch_offers_the_corner_duel_and_plays_it_on_real_dice(gm):
    gm.drag_map("Hale", square(gm, "H4"))
    assert "Chief, who is on overwatch" in gm.prompt.title.text()
    gm.click("3  Corner duel", gm.prompt)
    gm.type("10")
    gm.key("2")
    # The shot crosses a barrier, which costs 2. Then Hale goes on.
    gm.type("7", "6, 1, 4", "=5", "3")
    gm.key("Return")
    chief = gm["Chief"]
    assert (chief.health, chief.worn("body").durability, chief.stacks("Concussion")) == (24 - 5, 10 - 3, 1)
    assert (chief.turn.overwatch, gm.prompt) == (0, None)


def shades(gm, overlay):
    return [mark for mark in gm.space.map.view.scenery.marks if mark.overlay == overlay]


def test_overwatch_is_hatched_in_the_colour_of_the_watchers_side(gm):
    gm.key("V")
    assert sorted((mark.tone, mark.hatched) for mark in shades(gm, "Overwatch")) == [
        ("bad", True),
        ("good", True),
    ]


def test_a_friends_overwatch_does_not_paint_over_an_enemys(gm):
    gm.key("V")
    picture, centre = gm.space.map.view.grab().toImage(), gm.pixel(square(gm, "D4"))
    colours = [picture.pixelColor(centre.x() + x, centre.y()) for x in range(-6, 7)]
    colours += [picture.pixelColor(centre.x() + x, centre.y() + 1) for x in range(-6, 7)]
    assert any(colour.red() > colour.green() + 20 for colour in colours)
    assert any(colour.green() > colour.red() + 20 for colour in colours)


def test_the_movers_reach_is_put_away_while_overwatch_interrupts(gm):
    gm.drag_map("Hale", square(gm, "H4"))
    assert (len(shades(gm, "Move")), len(shades(gm, "Overwatch"))) == (0, 1)
    gm.click("5  Let them pass", gm.prompt)
    assert len(shades(gm, "Move")) == 1


def test_picking_another_weapon_and_switching_to_it(gm):
    gm.key("W")
    gm.click("Switch", gm.space.bar.actor_row)
    gm.type("8")
    assert (gm["Hale"].in_hand.name, action_costs.actions_left(gm.table, gm["Hale"])) == ("Pistol", 2)
    gm.key("Ctrl+Z")
    assert gm.session.weapon(gm["Hale"].id) == "Carbine"


def test_a_click_on_ammunition_loads_it_and_one_on_a_grenade_throws_it(gm):
    gm.click_spot(sheet(gm).pack, "5.56 mm armour-piercing: AP 4")
    gm.key("Return")
    assert gm["Hale"].in_hand.ap == 4
    gm.click_spot(sheet(gm).pack, "Frag grenade: 3d6")
    gm.click_map("Bandit 1")
    assert "catches" in gm.session.form.preview.summary
    gm.key("Return")
    gm.type("10", "9")
    assert gm["Bandit 1"].health == 16 - 9


def test_the_sheet_is_edited_where_it_stands(gm):
    edits = [
        (sheet(gm).tiles, "Dexterity", "7"),
        (sheet(gm).health, "Down at 0", "11"),
        (sheet(gm).plates, "Helmet Durability", "2"),
        (sheet(gm).plates, "Body Ballistics", "9"),
        (sheet(gm).injuries, "Muscular Trauma", "2"),
        (sheet(gm).pack, "Frag grenade. Carried", "5"),
    ]
    for painted, words, number in edits:
        gm.click_spot(painted, words)
        gm.type(number)
    gm.click_spot(sheet(gm).turn, "leave 1 of their actions")
    hale = gm["Hale"]
    assert (hale.dexterity, hale.health, hale.grenades[0].count) == (7, 11, 5)
    assert (hale.worn("helmet").durability, hale.worn("body").ballistics) == (2, 9)
    assert (action_costs.move_left(hale), action_costs.actions_left(gm.table, hale)) == (4, 1)


def test_more_rounds_than_the_magazine_holds_are_refused_in_words(gm):
    gm.click_spot(sheet(gm).weapons, "Loaded")
    gm.type("99")
    assert "Carbine holds only 30 rounds" in gm.notice


def test_the_editor_changes_a_gun_and_a_proficiency(gm):
    gm.key("E")
    editor = gm.dialog
    gm.click("Long", editor)
    editor.tabs.setCurrentIndex(1)
    gm.set(editor.tabs.currentWidget().findChild(QLineEdit, "capacity"), "40")
    gm.click("Full auto", editor)
    gm.click("Save", editor)
    hale = gm["Hale"]
    assert (hale.in_hand.capacity, hale.in_hand.modes) == (40, ("single", "burst"))
    assert "long" in hale.proficient


def test_one_drag_builds_a_wall(gm):
    gm.click("Obstacle", gm.space.map.toolbar)
    gm.fill(what="Wall")
    gm.drag_map(square(gm, "A12"), square(gm, "D12"))
    assert [gm.table.space.obstacle(f"{column}12").name for column in "ABCD"] == ["Wall"] * 4
    assert len(gm.session.controller.history.done) == 1
