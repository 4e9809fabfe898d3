import pytest

from tests.rules.zones.station import blanks
from tracker.core.errors import Refusal


@pytest.mark.parametrize(("ammo", "slow"), [("3", False), ("4", True), ("S", False)])
def test_a_six_reloads_ones_are_lost_and_four_dice_make_it_slow(station, ammo, slow):
    station.refit("Rook", ammo=ammo, spent=1)
    station.edit("Rook", pack=5)
    station.start()
    station.do("Rook reload", dice="6 1 1 3")
    rook = station["Rook"]
    assert (station.gun("Rook").spent, rook.supply, rook.pack, rook.turn.used, rook.turn.slow) == (
        0,
        2,
        5,
        1,
        slow,
    )


def test_a_failed_reload_keeps_the_action_and_bars_that_weapon_until_supply_rises(station):
    station.refit("Rook", spent=3)
    station.edit("Rook", pack=2)
    station.start()
    station.do("Rook reload", dice="1 2 3 4")
    assert (station.gun("Rook").loaded, station["Rook"].supply, station["Rook"].turn.used) == (0, 3, 0)
    assert "until they gain supply dice" in station.do("Rook reload", dice="1 2 3")
    station.do("Rook unpack 1")
    assert "Warning" not in station.do("Rook reload", dice="6 2 3")
    assert (station.gun("Rook").loaded, station["Rook"].pack) == (3, 1)


def test_all_supply_dice_are_rolled_and_none_is_a_failure(station):
    station.refit("Rook", spent=3)
    station.edit("Rook", supply=0)
    assert "no ammunition" in station.do("Rook reload")
    station.edit("Rook", supply=8)
    assert "Warning" not in station.do("Rook reload", dice=blanks(7) + "6")
    assert station.gun("Rook").loaded == 3


@pytest.mark.parametrize(
    ("ammo", "spent", "cause"), [("D", 1, "reloaded"), ("N/A", 0, "reloaded"), ("3", 0, "full")]
)
def test_what_cannot_be_reloaded(station, ammo, spent, cause):
    station.refit("Rook", ammo=ammo, spent=spent)
    with pytest.raises(Refusal, match=cause):
        station.do("Rook reload")


def test_a_counter_rolls_at_most_six_dice(station):
    station.edit("Rook", consumables={"Air": 9})
    station.begin("Rook supply air")
    assert station.questions[0].dice == "6d6"
    station.reply("1 1 6 2 3 4")
    assert station["Rook"].consumables == {"Air": 7}
