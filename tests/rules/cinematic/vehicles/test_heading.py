"""The Van has SP 10 in front, and so 8 at the side (75%, rounded up) and 5 behind (50%)."""

import pytest

from tracker.core.errors import Refusal


@pytest.fixture
def yard(street):
    street.arm("Mara", "Heavy pistol", damage="15")
    street.do("zones 3x3", "Van place 13,13", "Mara place 13,3")
    return street


def lost(yard):
    return 60 - yard["Van"].left("body")


@pytest.mark.parametrize(
    ("heading", "sp"), [(0, 10), (45, 10), (46, 8), (134, 8), (135, 5), (180, 5), (270, 8), (-30, 10)]
)
def test_a_shot_from_the_north_meets_the_side_that_the_heading_turns_to_it(yard, heading, sp):
    yard.do(f"Van heading {heading}", "Mara shoot Van body", dice="9 2")
    assert lost(yard) == 15 - sp


def test_with_no_heading_every_attack_strikes_the_front(yard):
    yard.do("Mara shoot Van body", dice="9 2")
    assert lost(yard) == 15 - 10


def test_the_gm_overrules_the_heading(yard):
    yard.do("Van heading 180", "Mara shoot Van body facing=side", dice="9 2")
    assert lost(yard) == 15 - 8


def test_driving_turns_it_and_placing_does_not(yard):
    yard.do("Van move 4,13")
    assert yard["Van"].heading == 270
    yard.do("Van place 13,22")
    assert yard["Van"].heading == 270


def test_a_blast_strikes_the_side_that_is_turned_to_it(yard):
    yard.do("Van heading 0", "blast 13,16 15")
    assert yard["Van"].wear == {"rear": 1}


def test_a_ram_meets_the_side_that_is_turned_to_it(yard):
    yard.add("Truck", "vehicle", speed=30)
    assert "side SP" in yard.do("Truck place 3,13", "Van heading 0", "Truck crash Van")


def test_a_repeated_attack_takes_its_facing_afresh(yard):
    yard.do("Mara shoot Van body facing=rear", "Van heading 0")
    assert "facing" in yard.table.rules.map.outdated(yard.table, yard["Mara"].last_attack)


def test_only_a_vehicle_has_a_heading(yard):
    with pytest.raises(Refusal, match="not in a vehicle"):
        yard.do("Mara heading 90")


def test_boarding_a_full_vehicle_warns(street):
    street.edit("Van", seats=1)
    assert "no seat left" not in street.do("G1 board Van")
    assert "no seat left for Ganger 2" in street.do("G2 board Van")
