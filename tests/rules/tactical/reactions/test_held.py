"""A held action against a declared attack, and reactions that say what they change."""

import pytest


def labels(fight):
    return [fight.table.encounter.named(label) for label in fight.options]


@pytest.fixture
def holding(fight):
    """Guard's turn, with Ines holding an action."""
    fight.do("Ines hold shoot", "next")
    return fight


def test_a_held_shot_is_offered_with_the_reactions_and_goes_first(holding):
    holding.play("Guard shoot Ines")
    assert "Ines shoots first: 2d6 + 2 against DC 8" in labels(holding)
    holding.go_on("Ines shoots first", "3 3")
    assert [(q.who, q.purpose) for q in holding.questions] == [(holding["Guard"].id, "to hit")]
    holding.go_on("3 3")
    assert (holding["Guard"].wounds, holding["Ines"].wounds) == (4 - 1, 3 - 2)
    assert (holding["Ines"].held, holding["Ines"].reacted, holding.left("Ines")) == (None, True, 2)


def test_an_attacker_who_is_felled_first_never_attacks(holding):
    holding.edit("Guard", wounds=9)
    holding.play("Guard shoot Ines", "Ines shoots first", "3 3")
    assert (holding.questions, holding["Ines"].wounds) == ([], 0)
    assert "Guard shoots at Ines with Pistol: Ines goes first, never made" in holding.log


def test_an_ally_may_go_first_and_the_target_still_reacts(holding):
    holding.play("Guard shoot Bram", "Ines shoots first", "miss")
    assert [label.split(":")[0] for label in labels(holding)] == ["No reaction", "Dive for cover"]


def test_any_other_held_task_puts_the_attack_off_at_no_cost(holding):
    holding.play("Guard shoot Ines", "Ines's held action is something else")
    assert (holding.questions, holding.left("Guard"), holding["Guard"].turn.attacks) == ([], 3, 0)
    assert holding.warnings("Ines spend 1 slams the door") == ""


def test_a_held_blow_is_not_offered_beyond_its_reach(fight):
    fight.do("next", "next", "Bram hold", "next")
    fight.give("Thug", "Pistol")
    fight.play("Thug shoot Bram range=40")
    assert not any("first" in label for label in labels(fight))


@pytest.mark.parametrize(
    ("cover", "words"),
    [("Car", "DC 12 → 10, leaves Car"), ("Bench", "DC stays 10, leaves Bench"), ("", "DC 8 → 10")],
)
def test_a_dive_says_what_it_will_change(fight, cover, words):
    if cover:
        fight.do(f"Guard take cover {cover}")
    fight.play("Ines shoot Guard")
    assert labels(fight)[1] == f"Dive for cover: {words}, ends prone"
