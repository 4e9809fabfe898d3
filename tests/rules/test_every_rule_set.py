"""What must hold whichever rules are played."""

import contextlib
import json
from pathlib import Path
from random import Random

import pytest

from tests import chance
from tests.fight import Fight
from tracker.control.play.controller import Controller
from tracker.control.views.stat_block import stat_block
from tracker.core.combat import overview
from tracker.core.dice.questions import Answer, Choice, Confirm, Where
from tracker.core.dice.typed_results import read_answer
from tracker.core.errors import Refusal
from tracker.core.state.library import shipped_templates
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.storage import rosters
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.samples import load_sample

STEPS = 90
SAVES = Path(__file__).parents[1] / "saves"
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def answer(question, random):
    if isinstance(question, Choice):
        return Answer(picked=(random.choice(question.options).value,))
    return (
        Answer()
        if isinstance(question, Confirm | Where)
        else read_answer(question, chance.call_out(question, random))
    )


def check_state(controller):
    table = controller.table
    encounter, everyone = table.encounter, table.everyone()
    assert len({c.name.casefold() for c in everyone}) == len(everyone)
    assert all(table.has(who) for slot in encounter.order for who in slot.members)
    assert encounter.clock.slot is None or encounter.slot is not None
    for combatant in everyone:
        assert combatant.cover is None or combatant.cover in table.board.covers
        assert combatant.aboard is None or table.has(combatant.aboard)
        assert "⟦" not in encounter.named(
            " ".join(chip.text for chip in overview.row(table, combatant.id).chips)
        )
    assert all("⟦" not in encounter.named(due.what) for due in overview.coming_up(table))


@every_rule_set
@pytest.mark.parametrize("seed", range(6))
def test_random_play_keeps_a_reloaded_twin_equal_and_undoes_to_the_start(rules, seed):
    random, points = Random(seed), chance.starting_points(rules)
    start = points[seed % len(points)]
    controller, kinds = Controller(start), chance.formed_actions(rules)
    common = [kind for kind in kinds if kind.attack] + [controller.rules.actions["next"]] * 2
    for _ in range(STEPS):
        draft = chance.make_up(controller.table, random.choice(random.choice((kinds, common))), random)
        action = draft and draft.form(controller.table).action
        if action is None:
            continue
        before = controller.campaign
        twin = Controller(campaign_file.decode(campaign_file.encode(before)))
        try:
            controller.submit(action)
            twin.submit(action)
            while controller.pending:
                answers = {key: answer(q, random) for key, q in controller.pending.result.request.items()}
                controller.answer(answers)
                twin.answer(answers)
        except Refusal:
            controller.cancel()
            assert controller.campaign is before
            continue
        assert campaign_file.encode(twin.campaign) == campaign_file.encode(controller.campaign)
        check_state(controller)
    assert len(controller.history.done) > STEPS // 8
    with contextlib.suppress(Refusal):
        while controller.undo():
            pass
    assert controller.campaign == start


@every_rule_set
@pytest.mark.parametrize("number", [1, 2])
def test_the_saved_example_of_each_format_opens_whole(rules, number):
    path = SAVES / f"format-{number}" / f"{rules}.campaign"

    def within(old, new):
        if isinstance(old, dict):
            return all(key in new and within(value, new[key]) for key, value in old.items())
        if isinstance(old, list):
            return len(old) == len(new) and all(map(within, old, new))
        return old == new

    saved = json.loads(path.read_bytes()) | {"format": 2}
    assert within(saved, json.loads(campaign_file.encode(campaign_file.load(path))))


@every_rule_set
def test_the_schema_in_the_docs_is_the_models_own(rules):
    published = Path(__file__).parents[2] / "docs" / "schema" / f"{rules}.json"
    assert _fields(json.loads(published.read_bytes())) == _fields(json.loads(campaign_file.schema(rules)))


def _fields(schema):
    """Leaves out the wording, which changes with pydantic's version."""
    return {name: list(model.get("properties", ())) for name, model in schema["$defs"].items()}


@every_rule_set
def test_an_exported_roster_imports_unchanged(rules, tmp_path):
    path, fresh = tmp_path / "roster.csv", Fight(rules)
    path.write_text(rosters.roster_csv(Controller(load_sample(rules)).table), "utf-8")
    fresh.bring_in(path)
    assert rosters.roster_csv(fresh.table) == path.read_text("utf-8")


@every_rule_set
def test_all_that_the_library_ships_is_valid(rules):
    played = rule_set(rules)
    for template in shipped_templates(rules):
        data = {**template.data, "name": template.name}
        if template.kind in played.schema.gear:
            assert played.schema.gear[template.kind].model.model_validate(data).name == template.name
        elif template.kind not in played.schema.kinds:
            assert "damaged" not in stat_block(Fight(rules).table, template)
        else:
            assert played.sheets.new_combatant("", "x", template.kind).but(**data).name == template.name
