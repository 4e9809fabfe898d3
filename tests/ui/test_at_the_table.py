"""The command bar, keys, corrections, odds, themes and the rest of what makes it quicker than paper."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QComboBox, QLineEdit, QMessageBox

from tests.fight import Fight
from tests.rules.cinematic.street import Street
from tracker.control.campaign.document import Document
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import backup_folder
from tracker.ui import theme
from tracker.ui.commands.command_bar import CommandBar
from tracker.ui.help import error_report
from tracker.ui.panels.order.delegate import chip_rects


@pytest.fixture
def street(gm):
    fight = Street()
    fight.start()
    gm.play(fight.controller.campaign)
    return gm


def command(gm, line):
    gm.key("/")
    gm.type(line)


def bar_after(gm, text):
    gm.key("/")
    gm.write(text)
    return gm.window.findChild(CommandBar)


def test_a_whole_attack_is_one_typed_line_with_a_preview(street):
    bar = bar_after(street, "g1 burst g2 range=10")
    assert (
        bar.preview.text()
        == "Enter: Ganger 1: Burst, target Ganger 2, with Heavy SMG, range 10  = 13 against CUF 11"
    )
    street.key("Return")
    assert street["Ganger 1"].weapons[0].loaded == 27


def test_tab_completes_and_up_recalls(street):
    bar = bar_after(street, "oka")
    street.key("Tab")
    street.write("rel")
    street.key("Tab")
    assert bar.field.text() == "Okafor reload "
    street.key("Esc")
    command(street, "add 4 ganger")
    street.key("/", "Up", "Return", "Return")
    assert len(street.table.everyone()) == 6 + 8


def test_a_typo_gets_did_you_mean(street):
    assert "Did you mean Mara?" in bar_after(street, "g1 burst marra").preview.text()


def test_menu_items_and_actions_are_found_by_name(street):
    command(street, "full au")
    assert street.session.draft.kind.verb == "auto"
    street.key("Esc")
    command(street, "house")
    assert street.dialog.windowTitle() == "House rules"


def test_letters_do_not_fire_while_typing_in_a_field(street):
    street.key("+")
    street.type("Bad Sam .")
    assert [step.run.call.verb for step in street.session.controller.history.done] == ["add"]
    assert street["Bad Sam ."]


def test_a_key_can_be_changed_but_not_to_one_in_use(street):
    street.key("?")
    dialog = street.dialog
    dialog.edits["action aim"].setKeySequence(QKeySequence("B"))
    street.click("Save", dialog)
    assert "both" in dialog.problem.text()
    dialog.edits["action aim"].setKeySequence(QKeySequence("Q"))
    street.click("Save", dialog)
    street.activate()
    street.key("A", "Q")
    assert street["Ganger 1"].aim == 1


def test_a_turn_of_ten_repeating_their_attacks_takes_at_most_45_inputs(gm):
    fight = Fight(seed=7)
    fight.do("add 4 Soldier player side=Crew", "add 6 Ganger side=Gang")
    pairs = [(f"Soldier {n}", f"Ganger {n}") for n in range(1, 5)]
    pairs += [(f"Ganger {n}", f"Soldier {1 + n % 4}") for n in range(1, 7)]
    fight.do(*(f"{who} shoot {target} mod=-90" for who, target in pairs), dice="2 2 " * 10)
    # The worst ordinary case: every attack hits, and every hit on a player's character wounds.
    for sheet in fight.table.everyone():
        fight.edit(
            sheet.name,
            armour=[],
            stats={"BODY": 20},
            weapons=[sheet.weapons[0].but(accuracy=20, damage="1d2")],
        )
    gm.play(fight.controller.campaign)
    gm.inputs = 0

    def answer():
        while gm.prompt:
            words = gm.prompt.title.text()
            gm.type("3, 4, 5, 6" if "initiative" in words else "2 torso" if "damage" in words else "5")

    for _ in range(10):
        gm.key("Space")
        answer()
        gm.key(".")
        answer()
        assert gm.table.encounter.log[-1].outcome.startswith("1 hit, 1 wound")
    assert gm.table.clock.tick == 1
    assert gm.inputs <= 45


def test_a_group_attacks_in_one_step_and_repeats_in_one_key(gm):
    fight = Fight(reroll_initiative=False)
    fight.do("add 3 Ganger together", "add Van", "start")
    gm.play(fight.controller.campaign)
    gm.key("S")
    gm.click_row("Van")
    gm.click("All 3")
    gm.key("Return", "Space", ".")
    assert [gm[f"Ganger {n}"].weapons[0].loaded for n in (1, 2, 3)] == [28] * 3
    assert len(gm.session.controller.history.done) == 3


def test_several_marked_take_a_hit_and_a_condition_in_one(street):
    view = street.space.order.view.viewport()
    QTest.mouseClick(
        view,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.ControlModifier,
        street.row_rect("Ganger 2").center(),
    )
    street.key("H")
    street.fill(damage="13", location="Torso")
    street.key("Return", "C")
    street.type("Prone")
    assert [(c.wounds, c.has("Prone")) for c in (street["Ganger 1"], street["Ganger 2"])] == [(1, True)] * 2
    assert len(street.session.controller.history.done) == 2


def test_a_die_is_corrected_from_the_log_three_actions_later(street):
    street.key("Space", "S")
    street.type("g2", "hit", "18 torso")
    street.key("Space", "A", "Space")
    log = street.space.bar.log
    row = next(r for r in range(log.lines.rowCount()) if "Mara shoots" in log.lines.index(r).data())
    street.right_click(log.viewport(), log.visualRect(log.lines.index(row)).center(), "Correct")
    street.set(
        next(field for roll, _, field in street.dialog.dice.values() if roll.purpose == "damage"), "13"
    )
    street.click("Preview", street.dialog)
    street.activate()
    assert street.prompt.title.text() == "Correcting Mara's shot: apply this?"
    street.key("Return")
    assert (street["Ganger 2"].wounds, street["Okafor"].aim) == (1, 1)
    street.key("Ctrl+Z")
    assert street["Ganger 2"].wounds == 6


def test_an_owed_save_is_marked_on_the_row_and_paid_by_a_click(street):
    command(street, "mara takes 20 torso")
    street.type("later")
    street.key("Space")
    view = street.space.order.view
    chip, rect = chip_rects(street.row_rect("Mara"), view.rows.shown(view.rows.keys[1]))[0]
    assert chip.text == "Owes stun save"
    street.click_at(view.viewport(), rect.center())
    street.type("10")
    assert street["Mara"].has("Stunned")


def test_odds_follow_the_modifiers_and_leave_the_fight_alone(street, qtbot):
    before = street.session.controller.campaign
    street.key("S")
    street.click_row("Mara")
    line, seen = street.space.bar.odds, []
    for band in "25":
        street.key(band)
        qtbot.waitUntil(lambda: "hit ≈" in line.shown)
        seen.append(line.odds.estimate().hit)
    assert seen[0] > 0.25 > 0.15 > seen[1]
    assert street.session.controller.campaign is before


def test_a_table_with_a_gap_is_refused_and_a_sound_one_changes_play(street):
    street.menu("Edit", "House rules")
    dialog = street.dialog
    dialog.list.setCurrentItem(dialog.list.findItems("BTM", Qt.MatchFlag.MatchStartsWith)[0])
    model = dialog.table.model()
    model.setData(model.index(2, 1), "6")
    street.click("Save", dialog)
    assert "gap: no row covers 7" in dialog.problem.text()
    street.click("Restore default", dialog)
    model = dialog.table.model()
    model.setData(model.index(2, 2), "0")
    dialog.tabs.setCurrentIndex(0)
    street.click("A save passes on equal", dialog)
    street.click("Save", dialog)
    street.activate()
    command(street, "g1 takes 13 torso")
    assert (street["Ganger 1"].wounds, street.table.settings.equal_passes) == (3, True)


def test_a_named_backup_is_restored_from_the_dialog(street):
    street.menu("File", "Backups")
    street.set(street.dialog.name, "Before it all")
    street.click("Back up now", street.dialog)
    street.click("Close", street.dialog)
    street.activate()
    command(street, "mara remove")
    street.menu("File", "Backups")
    dialog = street.dialog
    dialog.list.setCurrentItem(dialog.list.findItems("Before it all", Qt.MatchFlag.MatchExactly, 3)[0])
    street.click("Restore", dialog)
    assert street["Mara"]


def test_reopening_gives_a_recap_and_a_cut_file_is_offered_its_backup(street):
    command(street, "g2 takes 19 torso")
    command(street, "juno is Prone")
    path = street.session.document.path
    street.start()
    assert street.space.bar.recap.isVisible()
    assert all(
        words in street.space.bar.recap.text()
        for words in ("Ganger 1 to act", "Ganger 2 (hurt)", "Juno: Prone")
    )
    street.quit()
    path.write_bytes(path.read_bytes()[:500])
    street.start()
    street.click("Restore the backup", street.dialog)
    assert street["Juno"].has("Prone")
    assert "The damaged file" in [backup.name for backup in backup_folder.last_at(path).listed()]


def test_a_failing_disk_shows_a_lasting_warning_and_play_goes_on(street, qtbot, tmp_path):
    street.window.show_document(
        Document.at(street.session.controller.campaign, tmp_path / "pulled" / "a.campaign")
    )
    qtbot.waitUntil(lambda: "cannot be saved" in street.notice)
    street.activate()
    street.key("Space")
    assert street.session.actor == street["Mara"].id
    assert "rescue copy" in street.notice
    assert street.window.top_bar.fight.saved.text() == "Not saved!"


def test_an_unexpected_error_is_logged_and_told_calmly(street):
    error_report.report(ValueError, ValueError("a fault of ours"), None)
    street.settle()
    assert "a fault of ours" in error_report.log_path().read_text()
    assert "a fault of ours" not in street.window.findChild(QMessageBox).text()


def contrast(a, b):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))


@pytest.mark.parametrize("choice", ["Dark", "Light"])
def test_both_themes_meet_wcag_aa(street, choice):
    street.menu("View", "Theme", choice)
    assert (theme.colour("panel").lightness() > 128) == (choice == "Light")
    inks = ("text", "plain", "info", "good", "warn", "hurt", "bad", "fire", "gas", "third side")
    pairs = [(ink, paper) for ink in inks for paper in ("panel", "raised", "sunken", "chosen", "on colour")]
    assert [pair for pair in pairs if contrast(*map(theme.colour, pair)) < 4.5] == []


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", ["Normal", "Largest"])
def test_the_window_and_its_dialogs_fit_and_their_controls_have_names(gm, rules, size):
    gm.start(sample=rules)
    gm.menu("View", "Text size", size)
    gm.activate()
    gm.lift_curtain()
    assert gm.space.docks["sheet"].width() <= theme.px(440 if rules == "squad" else 350)
    for name in (None, "edit", "house rules", "backups", "keys"):
        if name:
            gm.window.registry.actions[name].trigger()
        shown = gm.dialog if name else gm.window
        assert shown.width() <= 1366
        assert shown.height() <= 768
        for button in shown.findChildren(QAbstractButton):
            if button.isVisible() and button.text() and not isinstance(button, QCheckBox):
                assert button.width() >= button.fontMetrics().horizontalAdvance(button.text()), button.text()
        fields = (*shown.findChildren(QLineEdit), *shown.findChildren(QComboBox))
        assert [
            f for f in fields if f.isVisible() and not (f.accessibleName() or f.parent().accessibleName())
        ] == []
        if name:
            shown.reject()
            gm.activate()
