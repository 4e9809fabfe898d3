"""With fog on, what the players' characters cannot see is absent from their view."""

import contextlib
from random import Random

import pytest

from tests.fight import Fight
from tracker.control.views.players import Showing, players_view
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS


def view(fight):
    return players_view(fight.table, [], Showing())


def cellar(rules):
    """A wall with a shut door parts the map at 4 steps across. Hero is on the left."""
    fight = Fight(rules)
    grid = fight.table.board.grid
    fight.step = step = grid.size if grid else 5
    fight.at = lambda x, y: f"{x * step:g},{y * step:g}"
    fight.do("grid 8x4" if grid else "zones 2x1 across=20", f"wall {fight.at(4, 0)} {fight.at(4, 4)}")
    fight.do(f"wall {fight.at(4, 1)} {fight.at(4, 2)} door", "add Hero player", "add Ogre", "add Imp")
    fight.do(
        f"Hero place {fight.at(1.5, 1.5)}",
        f"Ogre place {fight.at(6.5, 1.5)}",
        f"Imp place {fight.at(7.5, 3.5)}",
    )
    fight.do("fog on", "show encounter")
    return fight


@pytest.mark.parametrize("rules", RULE_SETS)
def test_changing_anything_unseen_leaves_the_view_equal(rules):
    fight, random = cellar(rules), Random(rules)
    before = view(fight)
    assert [seen.name for seen in before.people.values()] == ["Hero"]
    changes = [
        "Ogre place {}", "Ogre takes 1", "Imp is Prone", "cover {}", "fire {} 2", "gas {} smoke radius=0.4",
        "wall {} {far}", "Ogre gets Rope", "Ogre drop Rope", "Imp rename Goblin", "add Spy", "erase {}",
    ]  # fmt: skip
    played = 0
    for line in changes * 2:
        spot = fight.at(random.choice((5.5, 6.5, 7.5)), random.choice((0.5, 1.5, 2.5)))
        with contextlib.suppress(Refusal):
            fight.do(line.format(spot, far=fight.at(7, 4)))
            played += 1
        assert view(fight) == before, line
    assert played > 12


@pytest.mark.parametrize("rules", RULE_SETS)
def test_ground_is_remembered_and_opponents_are_not(rules):
    fight = cellar(rules)
    door = f"door {fight.at(4, 1.5)}"
    shut = view(fight).scenery.ground.extent
    fight.do(door)
    assert "Ogre" in repr(view(fight)) and "Imp" not in repr(view(fight))
    fight.do(door)
    assert "Ogre" not in repr(view(fight)) and view(fight).scenery.ground.extent[2] > shut[2]
    fight.do("fog reset")
    assert view(fight).scenery.ground.extent == shut


def test_the_gm_reveals_and_hides_by_hand():
    fight = cellar("cinematic")
    fight.do("Imp reveal")
    assert "Imp" in repr(view(fight)) and "Ogre" not in repr(view(fight))
    fight.do("fog area reveal B1")
    assert "Ogre" in repr(view(fight))
    fight.do("fog area sight B1", "door 20,7.5", "fog area hide B1")
    assert "Ogre" not in repr(view(fight))
