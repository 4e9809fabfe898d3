import pytest


@pytest.fixture
def mapped(street):
    street.do("zones 3x2", "Mara place A1")
    return street


def fires(fight):
    return {fight.table.space.name(key): fire.fir for key, fire in fight.table.board.fires.items()}


def test_fire_burns_on_the_way_through_against_less_sp(mapped):
    mapped.do("fire B1 3", "Mara move C1", dice="2  4 4 4  1")
    assert mapped["Mara"].wounds == 12 - (14 - 9) - 3


def test_fire_burns_as_a_turn_starts_in_it(mapped):
    mapped.do("fire A1 1")
    mapped.start()
    mapped.do("next", dice="1 4 1")
    assert mapped["Mara"].wounds == 4 * 2 - 3


def test_fir_3_rolling_1_3_6_dies_down_and_spreads_at_fir_1_after_three_turns(mapped):
    mapped.do("fire C1 3", "link C1 C2 wall")
    mapped.start()
    mapped.do(*["next"] * 14)
    assert fires(mapped) == {"C1": 3}
    mapped.do("next", dice="1 3 6")
    assert fires(mapped) == {"C1": 2, "B1": 1}
    assert (mapped.table.clock.round, mapped.table.clock.turn) == (2, 1)


def test_indoor_gas_is_three_metres_then_six_then_gone(mapped):
    mapped.do("G2 place 9.5,4.5")
    mapped.start()
    mapped.do("gas A1 sleep", dice="3 4")
    assert (mapped.stat("Mara", "REF"), mapped["Ganger 2"].conditions) == (6, ())
    mapped.do(*["next"] * 5, dice="2 3")
    assert mapped.table.out(mapped["Ganger 2"].id) == "Asleep"
    mapped.do(*["next"] * 4)
    assert not mapped.table.board.clouds


def test_outdoor_gas_drifts(mapped):
    mapped.do("zone C2 indoors=no")
    mapped.start()
    mapped.do("gas C2 smoke")
    mapped.do(*["next"] * 5, dice="8 4")
    (cloud,) = mapped.table.board.clouds.values()
    assert (cloud.at, cloud.radius) == ((22.5, 9.5), 3)


@pytest.mark.parametrize(
    ("gas", "dice", "stat", "value"),
    [("nausea", "8 1 1", "REF", 4), ("nausea", "7 1 1", "REF", 6), ("hallucination", "9 1 1", "INT", 2)],
)
def test_timed_effects_end_on_their_turn(mapped, gas, dice, stat, value):
    mapped.start()
    mapped.do(f"gas A1 {gas}", dice=dice)
    mapped.do(*["next"] * 6)
    assert mapped.stat("Mara", stat) == value
    mapped.do("next")
    assert not mapped["Mara"].conditions


@pytest.mark.parametrize(
    ("gas", "dice", "wounds"),
    [
        ("biotoxin", "8 1 2 3 4", 10),
        ("biotoxin", "7 1 2", 3),
        ("biotoxin II", "4" + " 1" * 8, 8),
        ("biotoxin II", "3" + " 1" * 8, 4),
        ("nerve agent", "2" + " 1" * 8, 8),
        ("nerve agent", "1" + " 1" * 8, 4),
    ],
)
def test_poisons_go_straight_to_the_wound_track(mapped, gas, dice, wounds):
    mapped.do(f"gas A1 {gas}", dice=dice)
    assert mapped["Mara"].wounds == wounds


def test_knock_out_needs_under_body_less_two(mapped):
    mapped.do("gas A1 knock-out", dice="6 1")
    assert mapped.table.out(mapped["Mara"].id) == "Unconscious"


def test_a_mask_keeps_gas_out(mapped):
    mapped.edit("Mara", sealed=True)
    mapped.do("gas A1 nerve agent")
    assert mapped["Mara"].wounds == 0


def test_smoke_hinders_shots_through_it(mapped):
    mapped.do("G1 place C1", "gas B1 smoke")
    assert mapped.terms("Mara shoot G1")["Smoke"] == -3


def test_one_undo_takes_back_an_expiry_a_spread_and_a_drift(mapped):
    mapped.start()
    mapped.do(*["next"] * 14, "fire C1 2", "gas C2 smoke", "Juno is Marked until=G1")
    before = mapped.controller.campaign
    mapped.do("next", dice="6 6")
    assert not mapped["Juno"].conditions
    assert len(fires(mapped)) == 3
    assert next(iter(mapped.table.board.clouds.values())).radius == 6
    mapped.do("undo")
    assert mapped.controller.campaign == before
