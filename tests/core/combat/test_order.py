import pytest

from tests.fight import Fight


def lined_up(**initiatives):
    fight = Fight(reroll_initiative=False)
    for name, value in initiatives.items():
        fight.do(f"add {name}", f"{name} initiative {value}")
    fight.do("start")
    return fight


def actors(fight, turns):
    seen = []
    for _ in range(turns):
        seen.append(fight.actor)
        fight.do("next")
    return seen


def test_removing_the_only_one_leaves_the_round_alone():
    fight = lined_up(A=3)
    fight.do("A remove")
    assert (fight.actor, fight.table.clock.tick) == (None, 1)


def test_a_kill_among_the_tied_skips_nobody():
    fight = lined_up(A=5, B=5, C=5)
    fight.do("next", "A takes 99 torso", "next")
    assert fight.actor == "C"


def test_newcomers_and_edits_leave_the_actor_and_repeat_no_turn_start():
    fight = lined_up(A=14, B=12, C=10)
    fight.do("fire 1 inside=B")
    fight.do("next", dice="2 1 1")
    fight.do("add Fast", "add Slow", dice="10 1")
    fight.do("B initiative 30")
    assert fight.actor == "B"
    assert actors(fight, 3) == ["B", "C", "Slow"]
    assert fight.log.count("burns B") == 2  # once in each turn


def test_a_group_acts_on_when_its_first_member_is_dead():
    fight = Fight()
    fight.do("add 6 Ganger together", "add Boss", "start", "Ganger 1 takes 99 torso", "Boss takes 99 torso")
    assert len(fight.table.encounter.order) == 2
    assert all("Ganger 2" in actor for actor in actors(fight, 3)[1:])


def test_typed_initiative_stands_and_only_blanks_are_rolled():
    fight = Fight()
    fight.do("add A player", "add B", "A initiative 12")
    fight.do("start", dice="7")
    assert [slot.initiative for slot in fight.table.encounter.order] == [13, 12]


def test_ties_go_to_the_higher_ref():
    fight = Fight()
    fight.add("Slow", stats={"REF": 5})
    fight.add("Quick", stats={"REF": 9})
    fight.do("start", dice="8 4")
    assert fight.order == ["Quick", "Slow"]


@pytest.mark.parametrize("leaves", [False, True])
def test_until_someones_next_turn_ends_even_if_they_have_left(leaves):
    fight = lined_up(A=3, B=2, C=1)
    fight.do("A is Pinned until=C", *(["C remove"] if leaves else []), "next")
    assert fight["A"].has("Pinned")
    fight.do("next")
    assert not fight["A"].has("Pinned")


def test_one_who_delays_steps_in_and_the_interrupted_carries_on():
    fight = lined_up(A=3, B=2, C=1)
    fight.do("A delay", "A step in")
    assert actors(fight, 3) == ["A", "B", "C"]


def test_a_reinforcement_joins_in_their_round():
    fight = lined_up(A=3)
    fight.do("add Late arrives=2", "next", "next")
    assert fight.order == ["A"]
    fight.do("next")
    assert "Late" in fight.order


def test_the_gms_own_condition_carries_its_modifier():
    fight = lined_up(A=3, B=2)
    fight.do("A is Dazzled 2 modifies=attacks by=-2")
    assert fight.terms("A shoot B")["Dazzled"] == -2
