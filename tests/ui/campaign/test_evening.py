"""Two linked encounters through the window, with nothing set by hand."""

import pytest
from PySide6.QtGui import QGuiApplication

from tests.fight import Fight
from tracker.core.actions.combatants import Edit
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.ui.players import numbers

PARTY = {
    "cinematic": "Name,Side,Weapon,Damage,ROF,Rounds,Spare,Skill,SP,Money\n"
    "Mara,Crew,Heavy pistol,3d6,2,8,2,9,10,\nRaider,Gang,Knife,1d6,1,0,,1,,250 eb\n",
    "zones": "Name,Side,Strength,Agility,Weapon,Money\nMara,Crew,5,5,Pistol,\nRaider,Gang,1,1,Knife,250\n",
}
VEHICLES = {"cinematic": "Van", "zones": "Armoured carrier"}


def say(gm, *lines):
    """Through the command bar, leaving every die to the app and every choice at its default."""
    for line in lines:
        gm.key("/")
        gm.type(line)
        gm.activate()
        while gm.prompt:
            gm.key("Return")
        assert not gm.notice, line


@pytest.mark.parametrize("rules", PARTY)
def test_an_evening_of_two_encounters(gm, rules, tmp_path):
    campaign = rule_set(rules).new_campaign("Evening")
    gm.play(campaign.with_encounter(campaign.encounter.but(seed=3)))
    (roster := tmp_path / "party.csv").write_text(PARTY[rules])
    gm.menu("File", "Import")
    gm.pick_file(roster)
    gm.finish_import()
    vehicle = VEHICLES[rules]
    say(gm, f"add {vehicle}", "Mara initiative 1" if rules == "zones" else "Mara initiative 30", "start")
    say(gm, "Mara takes 16 torso" if rules == "cinematic" else "Mara takes 3", "Mara is not Stunned")
    say(gm, "Mara shoot Raider")
    for _ in range(20 if rules == "zones" else 0):
        if not gm["Mara"].weapons[0].spent:  # An ammunition die has yet to show a 1.
            say(gm, "Mara shoot Raider")
    say(gm, "Raider takes 60", "Mara reload")
    assert gm.space.bar.next_step.words.text() == "Gang down, Crew left standing"

    gm.click("Finish…")
    page = gm.dialog
    assert "Money 250" in page.page.toPlainText()
    gm.choose(page.loot.menu(), "Mara takes", "All of it")
    gm.click(vehicle, page)
    gm.click("Copy", page)
    copied = QGuiApplication.clipboard().text()
    assert "To loot" not in copied and f"Going along\n  {vehicle}" in copied
    if rules == "cinematic":
        assert "Wounds 4 (Light)" in copied and "8/8, 2 spare → 8/8, 1 spare" in copied
        assert "Torso SP 10 → SP 9" in copied
    else:
        assert "Health 2/5" in copied
    gm.click("Finish", page)
    gm.activate()

    gm.menu("Campaign", "The cast")
    cast = gm.dialog
    if rules == "cinematic":
        gm.choose(cast.care.menu(), "Medic")
    gm.click("Let them pass", cast)
    gm.click("Close", cast)
    gm.activate()
    say(gm, "add Guard", "start", f"Mara board {vehicle}")
    mara = gm["Mara"]
    assert (mara.money, mara.aboard, gm[vehicle].side) == (250, gm[vehicle].id, "Crew")
    assert "Knife" in [weapon.name for weapon in mara.weapons]
    assert gm.table.rules.presenter.row(gm.table, mara.id).health == "Unhurt"
    assert Edit.verb not in [step.run.call.verb for step in gm.session.controller.history.done if step.run]


def test_correct_changes_a_sheet_as_it_was_before_the_hit(gm):
    fight = Fight("tactical")
    fight.do("add Ada")
    gm.play(fight.controller.campaign)
    say(gm, "Ada takes 5", "Ada takes 4")
    gm.space.bar.log.correct(gm.table.encounter.log[-2].id)
    correct = gm.dialog
    gm.choose(correct.sheets.menu(), "Ada")
    editor = gm.dialog
    assert editor.sheet.wounds == 0
    editor.data["armour"].append({"name": "Trousers", "protection": 2})
    gm.click("Save", editor)
    gm.activate(correct)
    gm.click("Preview", correct)
    gm.activate()
    gm.key("Return")
    assert (gm["Ada"].wounds, gm["Ada"].protection) == (3 + 2, 2)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_switch_shows_the_players_their_own_numbers_and_nobody_elses(gm, rules):
    fight = Fight(rules)
    fight.do("add Ada player", "add Foe", "Ada is Cursed", "Ada is Glowing announce", "show encounter")
    gm.play(fight.controller.campaign)
    gm.key("P")
    players_display = gm.window.players_display
    assert players_display.screen.view.numbers == ()
    gm.menu("View", "The players see", "Their own numbers")
    (own,) = players_display.screen.view.numbers
    assert (own.name, own.conditions) == ("Ada", ("Glowing",))
    assert numbers.lines_of(own)[0][0].split()[0] in ("Wounds", "Health")
    assert not players_display.screen.grab().isNull()
