"""A zones vehicle, through its panel."""

import pytest

from tests.rules.zones.station import Station
from tracker.ui.panels.vehicles import VehiclePanel


@pytest.fixture
def panel(gm):
    """On Rook's turn, at the wheel of a carrier with Hull 10."""
    fight = Station()
    fight.do("add Armoured carrier")
    fight.lay_out(Rook="A1", Vance="A2", Raider="B1", Armoured="A1")
    fight.do("Rook board Armoured")
    fight.start()
    gm.play(fight.controller.campaign)
    return gm.window.findChild(VehiclePanel)


def test_a_click_on_a_mounted_gun_puts_it_in_the_gunners_hands(gm, panel):
    gm.click_spot(panel.weapons, "Turret gun:")
    assert gm.session.weapon(gm["Rook"].id) == "Mounted Turret gun"


def test_hull_is_typed_on_its_bar(gm, panel):
    gm.click_spot(panel.bars, "Hull 10 / 10")
    gm.type("4")
    assert gm["Armoured carrier"].health == 4


def test_the_driver_pays_for_a_drive_from_the_panel(gm, panel):
    gm.click("Drive", panel)
    gm.click_map((22, 4))
    gm.key("Return")
    assert (gm.table.space.describe(gm["Armoured carrier"].at), gm["Rook"].turn.used) == ("C1", 1)
