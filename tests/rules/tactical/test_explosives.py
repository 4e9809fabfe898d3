"""Grenades, the grapple and ammunition, which are all our defaults."""

import pytest

from tests.rules.tactical.yard import Yard


@pytest.fixture
def yard():
    yard = Yard()
    yard.do("Ines gets Frag grenade")
    yard.lay_out(Ines=(50, 50), Guard=(100, 50), Thug=(110, 50), Bram=(100, 54))
    return yard.start()


def test_a_grenade_does_6_within_half_its_radius_and_3_beyond(yard):
    yard.do("Ines grenade 100,50", dice="2 2")  # REF 4 + 4 meets DC 8.
    assert [yard[name].wounds for name in ("Guard", "Thug", "Bram", "Ines")] == [5, 3, 6, 0]
    assert (yard["Ines"].weapons[-1].count, yard.left("Ines")) == (1, 2)


def test_a_miss_scatters_and_the_last_grenade_leaves_the_sheet(yard):
    yard.do("Ines grenade 100,50", dice="1 2 8 3")  # 15 ft long.
    assert [yard[name].wounds for name in ("Guard", "Thug", "Bram")] == [2, 6, 0]
    yard.do("Ines grenade 80,20")
    assert [weapon.name for weapon in yard["Ines"].weapons] == ["Rifle"]


def test_lying_prone_halves_a_blast_and_cover_takes_its_durability_off(yard):
    yard.do("Bram prone", "Thug take cover Bench", "blast 105,52 9")
    assert (yard["Bram"].wounds, yard["Thug"].wounds, yard.cover("Thug")) == (5, 5, None)


def test_a_wall_stops_a_blast(yard):
    walls = yard.table.board.but(walls=[{"a": (105, 0), "b": (105, 200)}])
    yard.controller.change(
        "a wall", yard.controller.campaign.with_encounter(yard.table.encounter.but(board=walls))
    )
    yard.do("blast 103,50")
    assert (yard["Guard"].wounds, yard["Thug"].wounds) == (5, 0)


def test_a_grapple_holds_then_restrains_until_they_escape(yard):
    yard.do("Bram grapple Guard", dice="2 3")  # PHYS 5 + 5 is under 7 + Guard's PHYS 4.
    assert not yard["Guard"].conditions
    yard.do("Bram grapple Guard", dice="3 3")
    assert yard["Guard"].has("Grappled")
    yard.do("Bram grapple Guard", "next", dice="3 3")
    yard.do("Guard escape", dice="3 4")  # PHYS 4 + 7 is under 7 + 5.
    assert [c.name for c in yard["Guard"].conditions] == ["Restrained"]
    assert "Warning" not in yard.do("Guard escape", dice="4 4")
    assert not yard["Guard"].conditions


@pytest.mark.parametrize("line", ["Bram takes 30", "Bram move 90,54", "Bram let go", "Bram remove"])
def test_a_grapple_ends_with_its_holder(yard, line):
    yard.do("next", "next")
    yard.do("Bram grapple Guard", dice="6 6")
    yard.do(line)
    assert not yard["Guard"].conditions


@pytest.mark.parametrize("counted", [False, True])
def test_shots_are_counted_only_by_the_house_rule(counted):
    yard = Yard(count_ammunition=counted)
    yard.edit("Guard", down_at=999)
    yard.do(*["Ines shoot Guard"] * 6)
    assert ("Rifle is empty" in yard.warnings("Ines shoot Guard")) == counted
    if counted:
        yard.start().do("Ines reload")
        assert (yard["Ines"].weapons[0].fired, yard.left("Ines")) == (0, 2)
