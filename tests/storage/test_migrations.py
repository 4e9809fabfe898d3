import json

import pytest

from tracker.core.state.campaign import Slot
from tracker.core.state.condition import Condition
from tracker.storage.campaign.migrations import upgraded
from tracker.storage.user import personal_library


def old_condition(name, level):
    return {"name": name, "modifiers": {}, "until": None, "level": level, "source": None}


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("Grappled", (1, 7, 1)), ("Asleep", (1, 7, 1)), ("Fatal dose", (1, 1, 7)), ("Bleeding", (7, 1, 1))],
)
def test_an_old_level_goes_to_the_field_for_what_it_meant(name, numbers):
    once = upgraded(old_condition(name, 7))
    condition = Condition.model_validate(once)
    assert (condition.level, condition.tick, condition.turns_left) == numbers
    assert upgraded(once) == once


def test_an_old_slot_takes_its_number_from_its_id():
    old = {"id": "group A/B/1", "members": ["c2"], "initiative": 4, "state": "done", "begun": False}
    assert Slot.model_validate(upgraded(old)).number == 1


def test_an_old_personal_library_is_upgraded(home):
    entry = {"kind": "person", "name": "Vic", "data": {"conditions": [old_condition("Fatal dose", 40)]}}
    (home / "library").mkdir(parents=True)
    (home / "library" / "cinematic.json").write_text(json.dumps([entry]))
    (template,) = personal_library.load("cinematic")
    assert template.data["conditions"][0]["turns_left"] == 40
