"""Every action that a rule set lists can be reached in the window, and played there on typed dice."""

from collections import deque
from random import Random

import pytest
from PySide6.QtWidgets import QCheckBox

from tests import chance
from tracker.control.play.controller import Controller
from tracker.core.dice.questions import Card, Roll
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS

TRIES = 400
SHARES = 3


def on_real_dice(campaign):
    encounter = campaign.encounter
    everyone = {key: c.but(dice="real") for key, c in encounter.combatants.items()}
    return campaign.with_encounter(encounter.model_copy(update={"combatants": everyone})).but(gm_dice=True)


def occasion(points, kind, random):
    """A state and a draft with which the action goes through and changes something."""
    for attempt in range(TRIES):
        controller = Controller(campaign := points[attempt % len(points)])
        draft = chance.make_up(controller.table, kind, random)
        if action := draft and draft.form(controller.table).action:
            try:
                controller.submit(action, deque())
            except Refusal:
                continue
            if controller.history.done:
                return campaign, draft
    pytest.fail(f"“{kind.verb}” never applies. Add a fight for it to the rule set's situations.py.")


def open_form(gm, kind, draft):
    who = draft.given.get("who")
    name = gm.table.get(who).name if who else None
    if name and kind.shown != "row" and who != gm.session.actor:
        gm.row_menu(name, f"Act as {name}")
    for _ in gm.table.rules.presenter.weapons(gm.table, who) if who and kind.shown != "row" else ():
        wanted = draft.given.get("weapon")
        if gm.session.offers(kind, who) and wanted in (None, gm.session.weapon(who)):
            break
        gm.key("W")
    if kind.shown == "bar":
        gm.click(kind.title, gm.space.bar.actor_row)
    elif kind.shown == "more":
        gm.more(kind.title)
    elif kind.shown == "row":
        gm.row_menu(name, kind.title)
    elif kind.shown == "tool":
        gm.click(kind.title, gm.space.map.toolbar)
    else:
        gm.menu(kind.shown.capitalize(), kind.title)


def fill_in(gm, draft):
    form = gm.space.bar.form
    if any(spec.rare for spec in gm.session.form.specs):
        gm.click("Options", form)
    # A map tool acts on the click, so its spot comes last.
    for name, value in sorted(draft.given.items(), key=lambda field: field[0] not in form.editors):
        editor = form.editors.get(name)
        if editor is None:
            if isinstance(value, tuple) and name not in ("who", "weapon"):
                gm.click_map(value)
                if draft.kind.shown == "tool":
                    return
        elif isinstance(editor.widget, QCheckBox):
            if editor.widget.isChecked() != value:
                gm.click(editor.widget)
        elif editor.spec.kind == "picks":
            for key, tick in list(editor.buttons.items()):
                if tick.isChecked() != (key in value):
                    gm.click(tick)
        elif hasattr(editor, "buttons"):
            gm.click(editor.buttons[value])
        else:
            gm.set(editor.widget, dict(editor.options).get(value, str(value)))
    gm.click(form.confirm)


def answer_prompts(gm, random):
    for _ in range(200):
        if gm.session.seals.crossing:
            gm.click("Break the seal")
        gm.lift_curtain()
        if gm.prompt is None:
            return
        before = gm.prompt
        for row in before.asked.rows if hasattr(before, "asked") else [None]:
            questions = list(row.questions.values()) if row else []
            questions.sort(key=lambda q: isinstance(q, Roll) and bool(q.names))
            gm.type(" ".join(chance.call_out(q, random) for q in questions if not isinstance(q, Card)))
        assert gm.prompt is not before, f"{before.title.text()}: {gm.notice}"


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("share", range(SHARES))
def test_every_action_is_played_through_the_window(gm, rules, share):
    points = [on_real_dice(campaign) for campaign in chance.starting_points(rules)]
    for kind in chance.formed_actions(rules)[share::SHARES]:
        random = Random(kind.verb)
        campaign, draft = occasion(points, kind, random)
        gm.play(campaign)
        open_form(gm, kind, draft)
        if gm.session.draft:
            fill_in(gm, draft)
        answer_prompts(gm, random)
        done = gm.session.controller.history.done
        assert [step.run.call.verb for step in done] == [kind.verb], f"{draft}: {gm.notice}"
        assert gm.window.size().toTuple() == (1366, 768)
