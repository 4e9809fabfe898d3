"""Each of the manual's pictures: its caption, and the steps that reach and check what the caption says."""

import re

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.control.phones.table import phone_of
from tests.manual import DOCS
from tests.ui.phones.browser import Phone, chromium, until
from tracker.core.combat import sides

PICTURES = {}


def picture(name, caption):
    def register(set_up):
        PICTURES[name] = caption, set_up
        return set_up

    return register


def take(gm, set_up, *, with_odds=False):
    """A set-up returns the widget to photograph, or an image, or nothing for the whole window."""
    shown = set_up(gm) or gm.window
    if with_odds and gm.session.form:
        until(lambda: gm.space.bar.odds.odds.settled, 120)
    gm.session.document.flush()
    gm.window.top_bar.fight.show_saved()
    for _ in range(3):
        gm.settle()
    return shown if isinstance(shown, QImage) else shown.grab().toImage()


def _open(gm, sample):
    gm.window.files.sample(sample)
    gm.activate()
    gm.lift_curtain()


def _aim(gm, sample, who, verb, target, weapon=None):
    _open(gm, sample)
    for _ in gm.table.encounter.order:
        if gm.session.actor != gm[who].id:
            gm.session.type_command("next")
            while gm.prompt:
                gm.key("Return")
    if weapon:
        gm.session.draw(gm[who].id, weapon)
    gm.session.arm(gm.table.rules.actions[verb], gm[who].id)
    gm.click_row(target)
    action = gm.session.form.action
    assert (gm.table.get(action.who).name, action.verb) == (who, verb) and gm.table.acting(action.who)
    return action


@picture("cinematic", "The cinematic sample: six zones, two fires and a cloud of gas")
def _cinematic(gm):
    _open(gm, "cinematic")
    board = gm.table.board
    assert (len(board.zones), len(board.fires), len(board.clouds)) == (6, 2, 1)


@picture("attack", "Mara's shot at Ganger 2, with its modifiers and odds, ready to confirm")
def _attack(gm):
    assert _aim(gm, "cinematic", "Mara", "shoot", target="Ganger 2").target == gm["Ganger 2"].id


@picture("prompt", "The prompt for her damage, with 14 torso typed in")
def _prompt(gm):
    _attack(gm)
    gm.key("Return")
    gm.type("9")
    gm.write("14 torso")
    assert "damage" in gm.prompt.title.text() and gm.prompt.fields[0].text() == "14 torso"
    return gm.space.bar


@picture("players", "The players' screen during Mara's turn, with their own numbers")
def _players(gm):
    _open(gm, "cinematic")
    players_display = gm.window.players_display
    players_display.toggle()
    players_display.screen.resize(1280, 720)
    players_display.switch("numbers")
    assert players_display.screen.view.turn.acting == (gm["Mara"].id,) and players_display.screen.view.numbers
    return players_display.screen


@picture("command-bar", "The command bar, reading a burst by Okafor at Ganger 2")
def _command_bar(gm):
    _open(gm, "cinematic")
    gm.key("/")
    gm.write("okafor burst g2")
    assert gm.session.read_command(gm.window.focusWidget().text()).target == gm["Ganger 2"].id
    return gm.window.focusWidget().parent()


@picture("suggestion", "The action bar suggests Ganger 1's turn")
def _suggestion(gm):
    _open(gm, "cinematic")
    gm.session.edit(gm["Ganger 1"].id, conditions=[], wounds=0, damage_at={})
    gm.session.type_command("g1 place Loading dock")
    gm.key("Space")
    strip = gm.space.bar.next_step
    until(lambda: "hit ≈" in strip.reason.text())
    assert strip.words.text().startswith("Ganger 1: ")
    return gm.space.bar


@picture("forecast", "The forecast of the sample fight")
def _forecast(gm):
    _open(gm, "cinematic")
    gm.key("Ctrl+F")
    dialog = gm.dialog
    until(lambda: not dialog.stop.isVisible(), 300)
    assert " wins " in dialog.headline.text()
    return dialog


@picture("aftermath", "The aftermath of the sample fight, with the gang down")
def _aftermath(gm):
    _open(gm, "cinematic")
    gm.session.type_command("g1,g2,Lookout,Driver out Dead")
    assert sides.verdict(gm.table).startswith("Gang down")
    gm.click("Finish…", gm.space.bar)
    return gm.dialog


@picture("stat-block", "The preview of that block, with a line that was not understood underlined")
def _stat_block(gm):
    _open(gm, "cinematic")
    block = re.search(r"```\n(Teal.*?)```", (DOCS / "importing.md").read_text("utf-8"), re.DOTALL)[1]
    QApplication.clipboard().setText(block + "Talents: Fast draw")
    gm.key("Ctrl+V")
    until(lambda: not gm.dialog.reading)
    marks = gm.dialog.pages.widget(0).source.extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == ["Talents: Fast draw"]
    return gm.dialog


@picture("phones", "The code to scan, with a phone asking to join as Mara")
def _phones(gm):
    _open(gm, "cinematic")
    gm.window.phones.turn_on(gm.session, "127.0.0.1", 0)
    gm.window.phones.host.seats.ask(phone_of("Mara"), gm["Mara"].id)
    gm.menu("View", "Players' phones")
    assert gm.find("Let in", gm.dialog) and not gm.dialog.code.pixmap().isNull()
    return gm.dialog


@picture("phone-roll", "A phone asks Mara for her roll to hit")
def _phone_roll(gm):
    _open(gm, "cinematic")
    with chromium() as browser:
        phone = Phone(browser, gm.window.phones.turn_on(gm.session, "127.0.0.1", 0))
        phone.sit(gm, "Mara")
        gm.session.type_command("Mara shoot g2")
        phone.wait_for("#ask h2:text-is('To hit')")
        return QImage.fromData(phone.page.screenshot())


@picture("cinematic-chase", "The chase sample: three vehicles on the track")
def _chase(gm):
    _open(gm, "cinematic/chase")
    assert len(gm.table.rules.presenter.track(gm.table).lanes) == 3


@picture("cinematic-breach", "The breach sample: a ship in zero gee that is losing its air")
def _breach(gm):
    _open(gm, "cinematic/breach")
    assert gm.table.scene.zero_gee and any(room.pressure < 1 for room in gm.table.scene.air.values())


@picture("zones", "Rook's grenade at the Pump room, previewed on the map")
def _zones(gm):
    _aim(gm, "zones", "Rook", "throw", weapon="Frag grenade", target="Stalker")
    assert gm.table.space.describe(gm["Stalker"].at) == "Pump room" and gm.session.form.preview.marks


@picture("tactical", "Ines's shot at Guard 1, ready to confirm")
def _tactical(gm):
    assert _aim(gm, "tactical", "Ines", "shoot", target="Guard 1").target == gm["Guard 1"].id


@picture("gunfight", "Hale's burst at Bandit 1, ready to confirm")
def _gunfight(gm):
    assert _aim(gm, "gunfight", "Hale", "burst", target="Bandit 1").target == gm["Bandit 1"].id


@picture("squad", "Both sides have sealed, and the turn waits for its dice")
def _squad(gm):
    _open(gm, "squad")
    gm.session.type_command("Ilya shoot Voss")
    for _ in range(2):
        gm.session.type_command("play")
        gm.lift_curtain()
    assert gm.table.encounter.slot is None and gm.prompt
