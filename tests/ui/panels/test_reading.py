"""What the GM has to read is all there: in the log, in prompts, on sheets and in menus."""

import pytest

from tracker.ui.panels.vehicles import VehiclePanel
from tracker.ui.widgets import paint
from tracker.ui.widgets.sheet_widgets import GearList


def command(gm, line):
    gm.key("/")
    gm.type(line)


def cut_short(gm, monkeypatch, widget):
    """The words that it paints, and those among them that do not fit."""
    painted, cut, real = [], [], paint.text

    def text(painter, rect, words, size=13, tone="text", *, bold=False, align=paint.LEFT):
        painted.append(words)
        if paint.width(words, size, bold) - 1 > rect.width():
            cut.append(words)
        real(painter, rect, words, size, tone, bold=bold, align=align)

    gm.settle()
    with monkeypatch.context() as patch:
        patch.setattr(paint, "text", text)
        widget.grab()
    return painted, cut


def test_a_long_line_of_the_log_wraps_and_follows_the_width(gm, monkeypatch):
    gm.start(sample="cinematic/breach")
    log = gm.space.bar.log
    gm.window.resize(1366, 768)
    painted, cut = cut_short(gm, monkeypatch, log)
    recoil = log.lines.index(1).data().removeprefix("Recoil: ")
    assert recoil not in painted
    assert recoil in " ".join(painted)
    assert cut == []
    gm.window.resize(2600, 768)
    assert recoil in cut_short(gm, monkeypatch, log)[0]


def test_a_headline_wraps_when_a_new_name_makes_it_long(gm, monkeypatch, qtmodeltester):
    gm.start(sample="cinematic")
    log, name = gm.space.bar.log, " ".join(["Mara of the harbour"] * 5)
    qtmodeltester.check(log.lines)
    command(gm, "mara aim")
    gm.session.edit(gm["Mara"].id, name=name)
    painted, cut = cut_short(gm, monkeypatch, log)
    assert f"{name} aims" in " ".join(words for words in painted if words != "R1")
    assert cut == []
    gm.key("Ctrl+Z")
    assert any(words.startswith("Mara aims") for words in cut_short(gm, monkeypatch, log)[0])


def test_saves_asked_together_each_show_their_number(gm):
    gm.start(sample="cinematic")
    gm.session.edit(gm["Mara"].id, wounds=12, armour=[])
    command(gm, "mara takes 4 torso")
    # BODY 8 at Mortal 0: stun at −3, and death at −0.
    assert [line.text() for line in gm.prompt.readings] == ["Needs under 5", "Needs under 8"]
    assert "=23" not in gm.prompt.hint.text(), "a save takes no total"


@pytest.mark.parametrize(("link", "encounter"), [("Chase", "The getaway"), ("Breach", "Hull breach")])
def test_the_welcome_screen_has_every_sample(gm, link, encounter):
    gm.start().click(link)
    assert gm.table.encounter.name == encounter


def titles(menu):
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions() if not action.isSeparator()]


def test_more_keeps_its_shape_whoever_acts_with_whatever(gm):
    gm.start(sample="cinematic")
    more = gm.space.bar.actor_row.more.menu()
    with_a_pistol = titles(more)
    assert "Close combat" in with_a_pistol
    for name in ("Okafor", "Driver"):
        gm.row_menu(name, f"Act as {name}")
        assert titles(more) == with_a_pistol


def test_adding_a_vehicle_lists_vehicles_first(gm):
    gm.start(sample="cinematic")
    gm.click("+ Add", gm.window.findChild(VehiclePanel).parent())
    names = gm.space.bar.form.editors["name"].widget
    assert [names.itemText(index) for index in range(2)] == ["Van", "Motorcycle"]


def test_undo_keeps_an_initialism_in_capitals(gm):
    gm.start(sample="cinematic")
    gm.menu("Fight", "EMP")
    gm.click_map("Ganger 2")
    gm.click(gm.space.bar.form.confirm)
    assert gm.find("Undo").text() == "Undo EMP"


def test_a_belt_of_a_hundred_rounds_is_not_cut_short(gm, monkeypatch):
    gm.start(sample="cinematic/chase")
    command(gm, "add Tank")
    gm.click_row("Tank")
    painted, cut = cut_short(gm, monkeypatch, gm.window.findChild(VehiclePanel).findChild(GearList))
    assert "100 / 100" in painted
    assert "100 / 100" not in cut
