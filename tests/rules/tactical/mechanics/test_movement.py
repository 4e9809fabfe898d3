import pytest

from tracker.core.errors import Refusal


def test_each_action_moves_15_feet_and_what_is_left_of_one_is_not_lost(fight):
    fight.lay_out(Ines=(10, 10))
    left = []
    for x in (20, 25, 55):
        fight.do(f"Ines move {x},10")
        left.append(fight.left("Ines"))
    assert left == [2, 2, 0]
    assert "has none left" in fight.warnings("Ines move 60,10")


def test_the_log_gives_a_moves_feet_and_the_actions_spent(fight):
    fight.lay_out(Ines=(10, 10), Guard=(10, 50))
    assert "25 ft, 2 actions" in fight.do("Ines move 35,10")
    assert "5 ft, no further action" in fight.do("Ines move 40,10")
    assert fight.do("Guard move 30,50").endswith(": 20 ft")


def test_going_prone_is_free_and_standing_takes_an_action(fight):
    fight.do("Ines prone")
    assert (fight.left("Ines"), fight.stride("Ines")) == (3, 5)
    fight.do("Ines stand")
    assert (fight.left("Ines"), fight.stride("Ines")) == (2, 15)


@pytest.fixture
def covered(fight):
    """Guard's turn, with Ines covering the ground from 10 to 30 ft ahead of him."""
    fight.lay_out(Ines=(70, 100), Guard=(50, 50), Bram=(70, 30))
    fight.do("Ines covering fire 70,50", "next")
    return fight


@pytest.mark.parametrize(
    ("dice", "stress", "slowed", "prone"),
    [("6 6", 0, False, False), ("4 4", 0, True, False), ("2 3", 1, True, False), ("2 2", 1, False, True)],
    ids=["extreme success", "success", "failure", "extreme failure"],
)
def test_an_enemy_who_crosses_covering_fire_rolls_once(covered, dice, stress, slowed, prone):
    covered.do("Guard move 60,50", dice=dice)
    guard = covered["Guard"]
    assert (guard.stress, guard.has("Pinned"), guard.has("Prone")) == (stress, slowed, prone)
    assert "covering fire" not in covered.do("Guard move 62,50")
    assert covered.left("Ines") == 1


def test_falling_prone_under_covering_fire_ends_the_move_at_its_edge(covered):
    covered.do("Guard move 90,50", dice="1 1")
    assert covered["Guard"].at == (60, 50)


def test_a_move_that_is_cut_short_logs_only_what_was_covered(covered):
    assert "Guard moves within A1: 10 ft, 1 action" in covered.do("Guard move 90,50", dice="1 1")


def test_being_slowed_on_the_way_leaves_a_long_move_short_until_the_turn_ends(covered):
    covered.do("Guard move 95,50", dice="4 4")
    assert (covered["Guard"].at, covered.stride("Guard")) == ((80, 50), 10)
    covered.do("next")
    assert covered.stride("Guard") == 15


def test_covering_fire_spares_allies_and_ends_at_the_shooters_next_turn(covered):
    assert "covering fire" not in covered.do(
        "next", "Bram move 70,50", "next", "next", "next", "Guard move 65,50"
    )


def test_covering_fire_needs_a_ranged_weapon_and_works_without_a_map(fight):
    with pytest.raises(Refusal, match="nothing to lay covering fire with"):
        fight.do("Bram covering fire on=Guard")
    fight.do("Ines covering fire on=Guard", "next", "Guard run", dice="3 3")
    assert (fight["Guard"].stress, fight.left("Guard")) == (1, 2)


@pytest.mark.parametrize(("fir", "wounds"), [(1, 0), (2, 2), (3, 3)])
def test_fire_does_its_fir_against_armour_less_its_fir(yard, fir, wounds):
    yard.do(f"fire {fir} inside=Ines")
    yard.start()
    assert yard["Ines"].wounds == wounds


def test_gas_is_resisted_against_7_plus_its_strength_or_by_a_mask(yard):
    yard.edit("Thug", sealed=True)
    yard.do("gas nerve 2 inside=Ines,Guard,Thug", dice="2 3 2 3")
    assert [(yard[n].wounds, yard[n].has("Choking")) for n in ("Ines", "Guard", "Thug")] == [
        (3, True),
        (0, False),
        (0, False),
    ]


def test_smoke_costs_a_shot_a_die(yard):
    yard.do("gas smoke inside=Guard")
    assert (yard.check("Ines shoot Guard").net, yard.check("Ines shoot Thug").net) == (-1, 0)
