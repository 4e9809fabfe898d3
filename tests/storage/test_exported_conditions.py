import pytest

from tests.fight import Fight
from tracker.storage import rosters


@pytest.mark.parametrize(
    ("condition", "cell"),
    [
        ({"name": "Grappled", "tick": 3}, "Grappled"),
        ({"name": "Asleep", "tick": 40}, "Asleep"),
        ({"name": "Fatal dose", "turns_left": 7}, "Fatal dose x7"),
    ],
)
def test_a_roster_keeps_a_conditions_count_but_not_a_moment_on_the_clock(condition, cell):
    fight = Fight("cinematic")
    fight.add("Mara", conditions=[condition])
    assert cell in rosters.roster_csv(fight.table).splitlines()[1].split(",")
