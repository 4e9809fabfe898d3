"""The cinematic rules, through the real widgets."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QLineEdit, QMessageBox

from tests.rules.cinematic.street import ROSTER, Street
from tracker.ui.panels.order.delegate import cover_rect, initiative_rect


@pytest.fixture
def street(gm):
    """With no map, on Ganger 1's turn."""
    fight = Street()
    fight.start()
    gm.play(fight.controller.campaign)
    return gm


def roll_out(gm):
    while gm.prompt:
        gm.key("*" if hasattr(gm.prompt, "fields") else "Return")


def test_a_whole_fight_from_a_roster_to_next_week(gm, tmp_path):
    gm.start()
    gm.click("New campaign")
    gm.set(gm.dialog.name, "Kampania Żółta")
    gm.key("Return")
    gm.activate()
    gm.menu("File", "Import")
    gm.pick_file(ROSTER)
    gm.finish_import()
    gm.click("Make a grid of zones")
    gm.key("Return")
    for name, spot in {
        "Mara": (3, 4),
        "Okafor": (3, 13),
        "Juno": (6, 15),
        "Ganger 1": (13, 4),
        "Van": (22, 13),
    }.items():
        gm.drag_map(name, spot)
    gm.click("Place everyone")
    gm.click("Fire", gm.space.map.toolbar)
    gm.click_map((15, 7))
    gm.key("Esc")
    for name, value in (("Okafor", "30"), ("Mara", "29")):
        gm.click_at(gm.space.order.view.viewport(), initiative_rect(gm.row_rect(name)).center())
        gm.type(value)
    gm.key("Space")
    gm.type("4")
    assert gm.session.actor == gm["Okafor"].id

    gm.key("B")
    gm.click_map("Van")
    gm.key("Return")
    gm.type("=40", "3", "22 engine, 12 body")
    assert gm["Van"].damage["engine"] == 12
    roll_out(gm)
    gm.key("Space")
    gm.drag_map("Mara", (11, 6))
    assert "Fire of FIR 2 burns Mara" in gm.space.bar.log.lines.index(0).data()
    roll_out(gm)
    gm.click("Gas")
    gm.fill(payload="Nausea")
    gm.click_map((5, 14))
    gm.type("1", "9")
    assert [gm[name].condition("Nauseous").level for name in ("Okafor", "Juno")] == [1, 2]
    while gm.table.clock.round < 3:
        gm.key("Space")
        roll_out(gm)

    gm.menu("File", "Save as")
    gm.pick_file(tmp_path / "harbour")
    gm.key("Space")
    roll_out(gm)
    before = gm.session.controller.campaign
    gm.start()
    assert gm.session.document.path == tmp_path / "harbour.campaign"
    assert gm.session.controller.campaign == before


def test_an_npcs_burst_takes_three_inputs_to_wounds_ablation_and_the_stun_save(gm):
    fight = Street()
    fight.start()
    fight.do("Mara dice app")
    fight.edit("Ganger 1", weapons=[fight["Ganger 1"].weapons[0].but(accuracy=20, damage="15")])
    fight.edit(
        "Mara", armour=[{"name": "Suit", "sp": dict.fromkeys(fight["Mara"].armour[0].sp | {"head": 0}, 12)}]
    )
    gm.play(fight.controller.campaign)
    gm.click("Burst")
    gm.click_row("Mara")
    gm.key("Return")
    assert gm.inputs == 3
    assert gm.prompt is None
    assert gm["Mara"].wounds
    assert gm["Mara"].ablation
    assert gm.table.encounter.log[-1].steps[-1].label == "Stun save"


def test_ten_full_auto_hits_on_real_dice_take_two_prompts(street):
    street.key("Space", "Space", "F")
    street.type("g2")
    prompts = []
    for entry in ("=90", ", ".join(["11 torso"] * 2 + ["5 torso"] * 23)):
        prompts.append(street.prompt.title.text())
        street.type(entry)
    assert prompts == ["Okafor rolls to hit: 1d10", "Okafor rolls damage and location"]
    assert street.prompt is None
    assert street["Ganger 2"].wounds == 2


def test_an_attack_from_the_keyboard_steps_back_over_a_mistyped_die(street):
    street.key("Space", "S", "G", "4", "Return")
    street.type("2")
    assert "miss" in street.table.encounter.log[-1].summary
    street.key("Alt+Left")
    street.type("77 7")
    assert "cannot show 77" in street.notice
    street.type("=60", "13 3")
    assert street["Ganger 1"].damage_at == {"torso": 1}
    assert street["Mara"].ranges == {street["Ganger 1"].id: 50}
    assert street["Mara"].weapons[0].loaded == 7


def test_one_undo_takes_back_a_shot_at_the_wrong_target(street):
    street.key("Space")
    before = street.session.controller.campaign
    street.key("S")
    street.type("g2", "hit", "18 torso")
    assert street["Ganger 2"].wounds == 6
    assert street.window.top_bar.fight.undo.text() == "Undo Mara's shot"
    street.key("Ctrl+Z")
    assert street.session.controller.campaign == before


def test_modifiers_switch_off_and_are_added(street):
    street.key("S")
    street.click_row("Juno")
    form = street.space.bar.form
    street.click_at(form.tags, form.tags.places(form.tags.shown)[1].center())
    street.click_spot(form.tags, "Add a bonus")
    street.choose(street._focus(), "Ambush")
    assert form.tags.shown[-1].text == "= 12 against CUF 13"


def test_acting_out_of_turn_takes_one_confirmation(street):
    street.row_menu("Ganger 2", "Act as Ganger 2")
    street.key("A")
    assert street.prompt.title.text() == "Go ahead anyway?"
    street.key("Return")
    assert street["Ganger 2"].aim == 1


def test_take_a_hit_does_the_rest(street):
    street.click_row("Mara")
    street.key("H")
    street.type("22 torso")
    assert street.prompt.title.text() == "Mara rolls a stun save: 1d10"
    street.type("fail")
    assert (street["Mara"].wounds, street["Mara"].has("Stunned")) == (5, True)


def test_values_are_edited_where_they_stand(street):
    sheet = street.space.sheet.sheet
    street.click_spot(sheet.track, "wounds to 6.")
    for painted, words, typed in (
        (sheet.tiles, "Cool", "9"),
        (sheet.figure, "Torso", "7"),
        (sheet.weapons, "Loaded", "4"),
    ):
        street.click_spot(painted, words)
        street.type(typed)
    ganger = street["Ganger 1"]
    assert (ganger.wounds, ganger.stats["COOL"], ganger.ablation["torso"], ganger.weapons[0].loaded) == (
        6,
        9,
        3,
        4,
    )


def test_the_editor_refuses_bad_dice_and_keeps_what_was_typed(street):
    street.key("E")
    editor = street.dialog
    editor.tabs.setCurrentIndex(1)
    street.set(editor.findChild(QLineEdit, "damage"), "lots")
    street.click("Save", editor)
    assert "“lots” is not dice" in editor.problem.text()
    street.set(editor.findChild(QLineEdit, "damage"), "4d6+1")
    street.click("Save", editor)
    assert street["Ganger 1"].weapons[0].damage == "4d6+1"


def test_rows_drag_and_toggle_cover_without_upsetting_the_model(street, qtmodeltester):
    view = street.space.order.view
    qtmodeltester.check(view.rows)
    qtmodeltester.check(street.space.bar.log.lines)
    street.drag(
        view.viewport(), street.row_rect("Juno").center(), street.row_rect("Mara").topLeft() + QPoint(90, 2)
    )
    street.click_at(view.viewport(), cover_rect(street.row_rect("Juno")).center())
    street.row_menu("Okafor", "Remove")
    assert [view.rows.index(row).data() for row in range(4)] == ["Ganger 1", "Juno", "Mara", "Ganger 2"]
    assert street["Juno"].cover
    street.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert [view.rows.index(row).data() for row in range(3)] == ["Ganger 1", "Mara", "Okafor"]


def test_twelve_rows_fit(street):
    street.key("+")
    street.fill(name="Ganger", count="7")
    street.key("Return")
    assert len(street.table.everyone()) == 13, [c.name for c in street.table.everyone()]
    view = street.space.order.view
    assert view.rect_of(view.rows.keys[11]).bottom() - view.rect_of(view.rows.keys[0]).top() <= view.height()


def test_a_group_acts_one_after_another(gm):
    fight = Street()
    fight.do("G1 group G2", "G1 dice app", "Juno dice app")
    fight.start()
    fight.do("G1 initiative 30", "G1 step in")
    gm.play(fight.controller.campaign)
    gm.key("A")
    assert gm.session.actor == gm["Ganger 2"].id


def test_zones_are_drawn_reshaped_and_linked(street):
    street.click("Zone")
    street.drag_map((2, 2), (10, 10))
    for corner in ((10, 2), (18, 2), (10, 10), (10, 2)):
        street.click_map(corner)
    first, second = street.table.board.zones
    assert street.table.space.neighbours(first) == [second]
    street.drag_map((2.1, 2.1), (4, 4))
    assert street.table.board.zones[first].outline == ((4, 4), (10, 4), (10, 10), (4, 10))
    street.right_click(street.space.map.view, street.pixel((6, 6)), "Wall, door or stairs")
    street.fill(kind="Wall")
    street.key("Return")
    assert street.table.space.neighbours(first) == []


def test_an_overlay_can_be_hidden(gm):
    gm.start(sample="cinematic")
    burning = gm.pixel((22, 4))
    before = gm.space.map.view.grab().toImage().pixelColor(burning)
    gm.layer("Fire")
    assert gm.space.map.view.grab().toImage().pixelColor(burning).red() < before.red()


@pytest.mark.parametrize("name", ["Żaneta", "<b>Rex</b>", "R&D", "=1+1", "N" * 60])
def test_names_show_as_typed_and_move_nothing(street, name):
    widths = [dock.width() for dock in street.space.docks.values()]
    street.row_menu("Ganger 1", "Rename")
    street.fill(name=name)
    street.key("Return", "A")
    assert street.space.sheet.name.text() == street.space.order.view.rows.index(0).data() == name
    assert street.space.bar.log.lines.index(0).data().startswith(f"{name} aims")
    assert street.find(name[:5], street.space.bar.actor_row)
    assert [dock.width() for dock in street.space.docks.values()] == widths


def test_a_file_that_cannot_be_read_is_explained_and_left_alone(gm, tmp_path):
    path = tmp_path / "cut.campaign"
    path.write_text('{"format": 1, "rules": "cinem')
    gm.start(file=path)
    assert "cut short" in gm.window.findChild(QMessageBox).text()
    gm.quit()
    assert path.read_text() == '{"format": 1, "rules": "cinem'


def test_every_action_is_saved_and_the_bar_says_so(street, qtbot):
    street.key("A")
    qtbot.waitUntil(lambda: "✓" in street.window.top_bar.fight.saved.text())
    assert "aims" in street.session.document.path.read_text()


def test_a_closed_panel_gives_up_its_room_and_reset_brings_it_back(street):
    without_a_map = street.space.bar.height()
    street.click("Zone")
    assert street.space.bar.height() < without_a_map
    height = street.space.bar.height()
    street.menu("View", "Map")
    assert street.space.bar.height() > 2 * height
    street.menu("View", "Reset layout")
    assert street.space.map.isVisible()
    assert abs(street.space.bar.height() - height) < 10


def test_a_typed_name_replaces_the_remembered_target(street):
    for name in ("g2", "van"):
        street.key("S")
        street.type(name)
        roll_out(street)
    assert street["Ganger 1"].last_attack.values["target"] == street["Van"].id


def test_a_prompt_keeps_the_keyboard_through_a_stray_click_and_a_refused_entry(street):
    street.key("Space", "S")
    street.type("g2", "twelve")
    street.click_row("Juno")
    street.key("*")
    assert "Mara shoots" in street.table.encounter.named(street.table.encounter.log[-1].headline)
    assert street.session.controller.history.done[-1].run.replies[-1].roll_the_rest


def test_a_zone_is_renamed_by_typing_at_once(gm):
    gm.start(sample="cinematic")
    gm.right_click(gm.space.map.view, gm.pixel((7, 7.5)), "Rename or change Office")
    gm.type("Alley")
    assert "Alley" in [zone.name for zone in gm.table.board.zones.values()]


def test_dice_typed_with_no_prompt_open_end_no_turns(street, qtbot):
    street.write("3 4 5")
    assert (street.session.actor, street.notice) == (street["Ganger 1"].id, "No roll is waiting for dice.")
    qtbot.waitUntil(street.window.registry.actions["next"].isEnabled)


def test_the_bar_says_why_someone_cannot_act_and_offers_to_pass(street):
    row = street.space.bar.actor_row
    assert not row.unable.isVisible() and not row.pass_turn.isVisible()
    street.session.edit(street["Ganger 1"].id, wounds=14, conditions=[{"name": "Stunned"}])
    street.settle()
    assert row.unable.text() == "Cannot act: stunned and dying"
    assert not any(button.isVisible() for button in row.buttons.values())
    street.click("Pass the turn")
    assert street.table.acting(street["Mara"].id)
    assert street.find("Shoot") and not row.unable.isVisible()


def test_the_sheet_lists_every_hurt_location_in_full(street):
    hurt = dict.fromkeys(("head", "torso", "right arm", "left arm", "right leg", "left leg"), 1)
    street.session.edit(street["Ganger 1"].id, wounds=6, damage_at=hurt)
    street.settle()
    shown = next(w for w in street.window.findChildren(QLabel) if w.text().startswith("Hurt: "))
    assert shown.text().endswith("left\u00a0leg\u00a01")
    assert shown.height() >= shown.heightForWidth(shown.width())


def test_a_click_on_a_token_aims_a_grenade_at_them_and_one_beside_it_at_the_ground(gm):
    fight = Street()
    fight.arm("Ganger 1", "Frag grenade")
    fight.do("zones 3x1", "G1 place 1,4", "Mara place 12,4")
    fight.start()
    gm.play(fight.controller.campaign)
    gm.key("S")
    gm.click_map("Mara")
    assert "against CUF 14" in gm.session.form.preview.summary
    gm.click_map((15, 6))
    assert "against 15" in gm.session.form.preview.summary
