import pytest

from tests.rules.cinematic.street import Street
from tracker.control.campaign.document import Document
from tracker.control.commands import parser
from tracker.control.play import corrections
from tracker.control.play.corrections import Correction
from tracker.core import run
from tracker.core.dice.questions import Answer
from tracker.core.errors import Refusal


@pytest.fixture
def street():
    """Ganger 1 has wounded Mara's leg for 6, and three actions have followed."""
    fight = Street()
    fight.start()
    fight.do("G1 shoot Mara", dice="9 4  9 5 4 4  5")
    fight.do("next", "Mara shoot G2", "next", dice="5 7  5 2 2 2  1")
    return fight


def correct(fight, words, *, line=None, first=None, **dice):
    entry = next(e for e in fight.table.encounter.log if words in fight.table.encounter.named(e.headline))
    steps = corrections.timeline(fight.controller.history.done)
    step = steps[corrections.find(steps, entry.id)]
    asked = run.run(fight.controller.rules, step.before, step.run).asked
    answers = {
        key: Answer(faces=dice[q.kind]) for key, (q, _) in asked.items() if getattr(q, "kind", "") in dice
    }
    call = step.run.call if line is None else line and parser.parse(fight.table, line).call()
    earlier = first and parser.parse(fight.table, first).call()
    fight.controller.submit(
        Correction(entry=entry.id, call=call or None, answers=answers, first=earlier).as_call()
    )


def preview(fight):
    return "\n".join(fight.questions[0].warnings)


def test_a_corrected_die_changes_later_results_on_the_same_dice_in_one_undo(street):
    # Wounded, Mara's 14 + 5 beat 11 + 7 by one; unwounded it still hits, for the same damage.
    before = street.controller.campaign
    correct(street, "Ganger 1 shoots", attack=(2,))
    assert "Now: Ganger 1 shoots at Mara with the Heavy SMG: miss" in preview(street)
    assert street.controller.campaign is before
    street.reply("")
    assert (street["Mara"].wounds, street["Ganger 2"].wounds, street.actor) == (0, 4, "Okafor")
    assert "= 21" in street.log
    street.do("undo")
    assert street.controller.campaign is before


def test_she_had_cover_after_all(street):
    correct(street, "Ganger 1 shoots", first="Mara take cover Steel door")
    street.reply("")
    assert (street["Mara"].wounds, street["Ganger 2"].wounds) == (0, 4)


def test_a_new_target_is_asked_for_their_own_defence(street):
    correct(street, "Ganger 1 shoots", line="G1 shoot Okafor")
    assert [(q.who, q.purpose) for q in street.questions] == [(street["Okafor"].id, "to defend")]
    street.reply("2")
    street.reply("")
    assert street["Mara"].wounds == 0
    assert "13 − SP 20" in street.log


def test_taking_back_says_what_no_longer_applies_and_keeps_later_ids(street):
    street.do("add Rat", "add Cat", "Rat takes 5 torso", "Cat takes 6 torso", dice="1 1 1 1")
    correct(street, "Added Rat", line="")
    assert "No longer applies: the hit on Rat" in preview(street)
    street.reply("")
    assert street["Cat"].wounds == 4


def test_a_second_correction_reaches_past_the_first_even_after_a_restart(street, tmp_path):
    document = Document.at(street.controller.history.done[0].before, tmp_path / "a.campaign")
    correct(street, "Mara shoots", line="")
    street.reply("")
    document.controller.campaign = street.controller.campaign
    document.controller.resume(street.controller.history.done, (), None)
    document.controller.cancel()
    document.close()
    again = Document.open(document.path)
    again.close()
    street.controller = again.controller
    correct(street, "Ganger 1 shoots", line="")
    street.reply("")
    assert (street["Mara"].wounds, street["Ganger 2"].wounds, street.actor) == (0, 0, "Okafor")


def test_an_entry_beyond_the_history_is_refused(street):
    street.controller.history.done.clear()
    with pytest.raises(Refusal, match="further back"):
        street.controller.submit(Correction(entry=1).as_call())


def rolling_fight():
    """Initiative is rolled again each turn, and Okafor stands in a fire."""
    fight = Street(reroll_initiative=True)
    fight.start()
    fight.do("fire 1 inside=Okafor", "next")
    return fight


def play_on(fight):
    while fight.table.clock.tick < 3:
        if fight.actor == "Ganger 2":
            fight.do("G2 aim")
        fight.do("next")


def burns(fight):
    return [entry.steps for entry in fight.table.encounter.log if "burns ⟦" in entry.headline]


def test_a_correction_that_kills_drops_their_later_turns_and_shifts_no_other_die():
    fight = rolling_fight()
    fight.do("G2 takes 1 torso")
    play_on(fight)
    before = (fight.actor, fight.table.clock.tick, burns(fight), [n for n in fight.order if n != "Ganger 2"])
    correct(fight, "Ganger 2 takes", line="G2 takes 99 torso")
    assert "No longer applies: Ganger 2's aim" in preview(fight)
    fight.reply("")
    assert (
        fight.actor,
        fight.table.clock.tick,
        burns(fight),
        [n for n in fight.order if n != "Ganger 2"],
    ) == before


def test_one_who_lives_after_all_is_passed_over_in_the_turns_since_played():
    fight = Street()
    fight.start()
    fight.do("Mara takes 99 torso", *["next"] * 6)
    actor = fight.actor
    correct(fight, "Mara takes", line="")
    assert "Mara is passed over" in preview(fight)
    fight.reply("")
    assert (fight.actor, fight.table.clock.tick, fight["Mara"].wounds) == (actor, 2, 0)
