"""The zones rules, through the real widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tests.rules.zones.station import Station
from tracker.ui.panels.sheet.panel import SheetPanel


@pytest.fixture
def station(gm):
    """On Rook's turn, a zone away from the Raider, with the table of injuries emptied."""
    fight = Station()
    fight.blank_the_injuries()
    fight.lay_out(Rook="A1", Vance="A2", Raider="B1")
    fight.start()
    gm.play(fight.controller.campaign)
    return gm


def sheet(gm):
    return gm.window.findChild(SheetPanel).sheet


def field(dialog, name):
    return next(f for f in dialog.findChildren(QLineEdit) if f.accessibleName() == name and f.isVisible())


def test_a_typed_pool_is_pushed_and_only_the_rest_is_asked_for(station):
    gm = station
    gm.key("S")
    gm.click_map("Raider")
    gm.key("Return")
    gm.type("662345, 0/0, 1 one")
    gm.key("1")
    assert [row.label for row in gm.prompt.asked.rows] == ["4 base dice", "3 stress dice"]
    assert "2 sixes kept" in gm.prompt.hint.text()
    gm.type("1/0, 2 3 4")
    assert (gm["Raider"].health, gm["Rook"].stress, gm["Rook"].weapons[0].loaded) == (2, 3, 2)
    assert "base 6 6 2 3 4 5, stress no sixes, ammo 1 one" in gm.table.encounter.log[-1].steps[0].text
    gm.key("Ctrl+Z")
    assert (gm["Raider"].health, gm["Rook"].stress, gm["Rook"].weapons[0].loaded) == (6, 2, 3)


def test_six_mooks_share_a_slot_and_a_creature_has_two_slots_and_one_sheet(gm):
    fight = Station()
    fight.do("add 6 Zealot together", "add Stalker")
    fight.start()
    gm.play(fight.controller.campaign)
    keys = gm.space.order.view.rows.keys
    assert len({slot for slot, who in keys if gm.table.get(who).name.startswith("Zealot")}) == 1
    gm.click_row("Stalker")
    gm.click_spot(sheet(gm).tracks, "set Health to 3")
    rows = [gm.space.order.view.rows.shown(key) for key in keys if key[1] == gm["Stalker"].id]
    assert [(sum(block.share for block in row.gauge), row.again) for row in rows] == [(3, False), (0, True)]


def test_a_blast_is_previewed_zone_by_zone(station):
    gm = station
    gm.click("Blast", gm.space.map.toolbar)
    gm.fill(rating="4")
    gm.point_at((25, 2))
    assert sorted(m.label for m in gm.space.map.view.tool.marks if m.label) == [
        f"Blast {force}" for force in (1, 1, 2, 2, 4)
    ]
    gm.click_map((25, 2))
    assert [gm[name].health for name in ("Raider", "Rook", "Vance")] == [4, 6, 6]


def test_a_grenades_preview_counts_friends_apart(gm):
    gm.start(sample="zones")
    gm.key("W", "S")
    gm.click_map("Vance")
    summary = gm.table.encounter.named(gm.session.form.preview.summary)
    assert summary.endswith("catches 1 foe and 3 friends")


def test_the_sheet_is_edited_where_it_stands(station):
    gm = station
    gm.click_spot(sheet(gm).tracks, "set Stress to 5")
    gm.click_spot(sheet(gm).weapons, "ammunition to 1")
    for painted, words, number in (
        ("tiles", "Armour rating", 1),
        ("stores", "Air", 4),
        ("skills", "change Mobility", 2),
    ):
        gm.click_spot(getattr(sheet(gm), painted), words)
        gm.type(str(number))
    gm.key("H")
    gm.type("3 ap=1")
    rook = gm["Rook"]
    assert (rook.stress, rook.weapons[0].loaded, rook.ar, rook.health) == (5, 1, 1, 3)
    assert (rook.consumables, rook.skills["Mobility"]) == ({"Air": 4}, 2)
    gm.click_spot(sheet(gm).skills, "Agility + Mobility")
    assert gm.session.form.preview.summary == "= 6 base + 5 stress dice"


def test_a_creatures_table_is_edited_and_then_used(gm):
    gm.start(sample="zones")
    gm.click_row("Stalker")
    gm.key("E")
    dialog = gm.dialog
    for name, text in {"Attack 2": "Spine", "Dice 2": "0", "Damage 2": "2", "AP 2": "3"}.items():
        gm.set(field(dialog, name), text)
    gm.click("Save", dialog)
    gm.activate()
    gm.click_spot(sheet(gm).attacks, "Spine")
    gm.click_row("Tally")
    gm.key("Return", "Return")
    assert gm["Tally"].damage == 2


def test_a_bad_capacity_in_the_editor_is_explained(station):
    gm = station
    gm.key("E")
    dialog = gm.dialog
    dialog.tabs.setCurrentIndex(1)
    gm.set(field(dialog, "Ammo dice"), "lots")
    gm.click("Save", dialog)
    assert "N/A, S or D" in dialog.problem.text()
    gm.set(field(dialog, "Ammo dice"), "s")
    gm.click("Save", dialog)
    assert gm["Rook"].weapons[0].ammo == "S"


def test_the_gm_names_an_injury_and_says_that_it_is_fatal(station):
    gm = station
    gm.key("H")
    gm.type("9 ap=3", "3 4")
    assert "from your rulebook" in gm.prompt.hint.text()
    gm.type("Lung, punctured")
    gm.key("2")
    assert ([i.name for i in gm["Rook"].injuries], gm["Rook"].has("Dying")) == (["Lung, punctured"], True)


def test_a_row_filled_in_on_the_injury_table_is_applied_without_asking(station):
    gm = station
    gm.menu("Edit", "House rules")
    dialog = gm.dialog
    dialog.list.setCurrentItem(dialog.list.findItems("Critical", Qt.MatchFlag.MatchStartsWith)[0])
    model = dialog.table.model()
    for column, text in enumerate(("Cracked ribs", "dying", "Strength", "1"), 1):
        model.setData(model.index(1, column), text)
    gm.click("Save", dialog)
    gm.activate()
    gm.key("H")
    gm.type("9 ap=3", "1 2")
    assert gm.prompt is None
    assert [(i.name, i.affects, i.dice) for i in gm["Rook"].injuries] == [("Cracked ribs", "Strength", 1)]
    assert gm["Rook"].has("Dying")


def test_redo_brings_back_the_dice_after_esc_at_an_injurys_name(gm):
    fight = Station()
    fight.blank_the_injuries()
    gm.play(fight.controller.campaign)
    gm.session.type_command("Rook takes 9")
    gm.type("4 5")
    gm.key("Esc")
    assert (gm.prompt, gm["Rook"].health) == (None, 6)
    gm.click("Redo")
    gm.type("Cracked ribs")
    gm.key("Return")
    assert [injury.name for injury in gm["Rook"].injuries] == ["Cracked ribs"]


def test_the_bar_offers_to_pass_a_stunned_characters_turn(gm):
    station = Station()
    station.do("Rook is Stunned")
    station.start()
    gm.play(station.controller.campaign)
    assert gm.space.bar.actor_row.unable.text() == "Cannot act: stunned"
    gm.click("Pass the turn")
    assert (gm.session.actor, gm["Rook"].has("Stunned")) == (gm["Vance"].id, False)
