"""What the log says of a move."""

import pytest

from tests.fight import Fight
from tracker.core.actions.map_edit import DrawZone
from tracker.core.map import geometry


@pytest.mark.parametrize("rules", ["cinematic", "zones", "tactical"])
def test_a_move_inside_a_zone_is_not_a_move_to_it(rules):
    fight = Fight(rules)
    for name, left in (("Hall", 0), ("Yard", 20)):
        fight.submit(DrawZone(name=name, outline=geometry.rectangle(left, 0, 20, 20)))
    fight.do("add Ann", "Ann place 5,5")
    assert "Ann moves within Hall" in fight.do("Ann move 15,5")
    assert "Ann moves to Yard" in fight.do("Ann move 25,5")
    assert "Ann moves to the open" in fight.do("Ann move 45,5")
    assert "Ann moves in the open" in fight.do("Ann move 50,5")
