import pytest

from tracker.core.errors import Refusal

MISS = "1 1"


@pytest.mark.parametrize(
    ("cover", "dc"), [("Bench", 10), ("Tree", 10), ("Table", 10), ("Car", 12), ("Log", 12), ("Trench", 12)]
)
def test_partial_cover_adds_2_to_the_dc_and_full_cover_4(yard, cover, dc):
    yard.do(f"Guard take cover {cover}")
    assert yard.check("Ines shoot Guard").dc == dc


def test_a_car_takes_the_misses_but_not_the_hits(yard):
    yard.do("Guard take cover Car", "Ines shoot Guard", "Ines shoot Guard", dice=f"{MISS} 5 5")
    assert (yard.cover("Guard").durability, yard["Guard"].wounds) == (11, 3)


def test_a_bench_stops_one_whole_attack_and_is_gone(yard):
    assert "Spill-over" not in yard.do("Guard take cover Bench", "Ines shoot Guard", dice=MISS)
    assert (yard.cover("Guard"), yard["Guard"].wounds) == (None, 0)


@pytest.mark.parametrize(("spill", "wounds"), [(3, 0), (4, 4 - 2 - 1)])
def test_what_a_table_cannot_stop_reaches_the_target_half_the_time(yard, spill, wounds):
    yard.do("Guard take cover Table", "Ines shoot Guard", dice=f"{MISS} {spill}")
    assert yard["Guard"].wounds == wounds


def test_a_car_hit_by_a_tank_gun_is_destroyed(yard):
    yard.do("Guard take cover Car", "Ines shoot Guard damage=40", dice=f"{MISS} 1")
    assert yard.cover("Guard") is None


def test_a_table_that_gave_full_cover_drops_to_partial_under_a_pistol(yard):
    yard.do("Ines take cover Table level=full", "Guard shoot Ines", dice=f"{MISS} 1")
    assert (yard.cover("Ines").level, yard.cover("Ines").durability) == ("partial", 1)


def test_the_gm_decides_what_becomes_of_full_cover(yard):
    yard.do("Guard take cover Crates")
    yard.play("Ines shoot Guard damage=6", "No reaction", "miss")
    assert yard.options == ["Reduced to partial cover", "Destroyed"]
    yard.go_on("Reduced to partial cover", "5")
    assert (yard.cover("Guard").durability, yard.check("Ines shoot Guard").dc) == (5, 10)


def test_what_cannot_stop_one_wound_is_not_cover(yard):
    yard.do("Guard take cover Bench", "edit cover Bench durability=0")
    assert yard.check("Ines shoot Guard").dc == 8


def test_cover_that_the_gm_switches_off_neither_counts_nor_wears(yard):
    yard.do("Thug take cover Car")
    strike = yard.controller.rules.actions["strike"]
    yard.submit(strike(who=yard["Bram"].id, target=yard["Thug"].id, off=("Full cover · DC",)), dice="2 3")
    assert ("against DC 9" in yard.log, yard.cover("Thug").durability) == (True, 15)


def test_cover_on_the_map_does_not_help_against_a_shot_from_behind(yard):
    yard.lay_out(Guard=(50, 50), Ines=(50, 10))
    yard.do("cover 50,47 Car")
    assert yard.check("Ines shoot Guard").dc == 12
    yard.do("Ines place 50,90")
    assert yard.check("Ines shoot Guard").dc == 8


def test_a_person_is_partial_cover_and_takes_the_miss_through_their_armour(yard):
    yard.do("Thug shield Guard")
    assert yard.check("Ines shoot Thug").dc == 10
    yard.do("Ines shoot Thug", dice=MISS)
    assert (yard["Guard"].wounds, yard["Thug"].wounds) == (3, 0)


def test_what_a_person_cannot_stop_spills_over_and_they_are_cover_no_more(yard):
    yard.edit("Guard", wounds=9)
    yard.do("Thug shield Guard", "Ines shoot Thug", dice=f"{MISS} 6")
    assert (yard["Guard"].wounds, yard["Thug"].wounds, yard.check("Ines shoot Thug").dc) == (10, 4 - 1 - 1, 8)


def test_covers_do_not_add_up(yard):
    yard.do("Thug shield Guard", "Thug take cover Car")
    assert yard.check("Ines shoot Thug").dc == 12


def test_someone_far_away_cannot_be_cover(yard):
    yard.lay_out(Guard=(50, 50), Thug=(90, 50))
    with pytest.raises(Refusal, match="out of reach"):
        yard.do("Thug shield Guard")
