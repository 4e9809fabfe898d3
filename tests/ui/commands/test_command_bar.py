"""Finding an action by its title, where the same words could be a command."""

import pytest

from tests.fight import Fight
from tracker.ui.commands.command_bar import CommandBar


@pytest.fixture
def ambush(gm):
    return gm.start(sample="cinematic")


def bar_after(gm, text):
    gm.key("/")
    gm.write(text)
    return gm.window.findChild(CommandBar)


def done(gm):
    return [step.run.call.verb for step in gm.session.controller.history.done]


@pytest.mark.parametrize(
    ("typed", "verb"),
    [
        ("check between fights", "errand"),
        ("check between", "errand"),
        ("Fall", "falls"),
        ("add combatants", "add"),
        ("add a condition", "is"),
    ],
)
def test_a_title_opens_its_form_though_it_reads_as_a_command(ambush, typed, verb):
    bar_after(ambush, typed)
    ambush.key("Return")
    assert (ambush.space.bar.form.kind.verb, done(ambush), ambush.prompt) == (verb, [], None)


@pytest.mark.parametrize(
    ("typed", "verb"),
    [("next", "next"), ("aim", "aim"), ("add A", "add"), ("shoot o", "shoot"), ("mara falls 2", "falls")],
)
def test_a_whole_command_runs_at_one_enter(ambush, typed, verb):
    bar_after(ambush, typed)
    ambush.key("Return")
    pending = ambush.session.controller.pending
    assert ambush.session.draft is None
    assert ([pending.run.call.verb] if pending else done(ambush)) == [verb]


def test_an_action_for_a_carried_weapon_draws_it(ambush):
    mara = ambush["Mara"]
    smg = mara.weapons[0].but(name="SMG", rof=30)
    ambush.session.edit(mara.id, weapons=[*mara.weapons, smg])
    assert "Suppressive fire (Mara draws SMG" in bar_after(ambush, "suppressive").preview.text()
    ambush.key("Return")
    assert (ambush.space.bar.form.kind.verb, ambush.session.form.values["weapon"]) == ("suppress", "SMG")


def test_an_action_that_does_not_apply_says_so(ambush):
    bar = bar_after(ambush, "suppressive")
    assert bar.preview.text().startswith("“Suppressive fire” does not apply to Mara just now.")
    ambush.key("Return")
    assert bar.isVisible()
    assert done(ambush) == []


def test_escape_names_who_is_held_and_fills_in_who_holds_them(gm):
    fight = Fight()
    fight.do("add Mara", "add Thug side=Gang", "Mara grapple Thug mod=50")
    gm.play(fight.controller.campaign)
    assert "For that, act as Thug." in bar_after(gm, "escape").preview.text()
    gm.key("Esc")
    gm.click_row("Thug")
    bar_after(gm, "escape")
    gm.key("Return")
    assert gm.session.form.values["target"] == gm["Mara"].id
