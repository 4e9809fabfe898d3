"""Runs typed commands with nobody to ask, as the command line does."""

from collections import deque
from collections.abc import Iterable

from tracker.control.commands import parser
from tracker.control.play.controller import Controller
from tracker.core.combat import sides
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyEncounter
from tracker.core.state.log import Entry, working
from tracker.core.text.wording import count


def read_faces(typed: str) -> deque[int]:
    words = typed.replace(",", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 5):
            raise Refusal(f"The dice must be whole numbers, and “{word}” is not one.")
    return deque(map(int, words))


def entry_lines(encounter: AnyEncounter, entry: Entry) -> list[str]:
    lines = [entry.summary, *(f"  {step.label}: {working(step)}" for step in entry.steps)]
    return [encounter.named(line) for line in lines]


def run_script(controller: Controller, lines: Iterable[str], faces: deque[int]) -> list[str]:
    """What happened, a line at a time. After a refusal the controller may hold the earlier commands' work."""
    report = []
    for line in lines:
        word = line.strip().casefold()
        if word == "undo":
            report.append(f"Undid {controller.undo()}")
        elif controller.pending:
            raise Refusal(f"A roll for {controller.undo_label} is waiting. Answer it in the window, or undo.")
        elif word == "redo":
            report.append(f"Redid {controller.redo()}")
        else:
            report += _play(controller, line, faces)
    if faces:
        left = " ".join(map(str, faces))
        raise Refusal(f"{count(len(faces), 'die was', 'dice were')} left over ({left}), so nothing was done.")
    return report


def _play(controller: Controller, line: str, faces: deque[int]) -> list[str]:
    before, logged = controller.campaign.encounter.clock, len(controller.campaign.encounter.log)
    was_open = sides.contested(controller.table)
    played = controller.submit(parser.parse(controller.table, line), faces)
    encounter = played.campaign.encounter
    report = [f"Warning: {warning}" for warning in played.warnings]
    # "play on" runs several actions, and returns only the last one's entries.
    report += [text for entry in encounter.log[logged:] for text in entry_lines(encounter, entry)]
    if encounter.clock != before and encounter.slot:
        turn = f", turn {encounter.clock.turn}" if controller.rules.turns.turns_per_round > 1 else ""
        names = ", ".join(encounter.combatants[who].name for who in encounter.slot.members)
        report.append(f"{controller.rules.turns.round_word} {encounter.clock.round}{turn}: {names} to act")
    if was_open and (verdict := sides.verdict(controller.table)):
        report.append(verdict)
    return report or [f"Done: {played.label}"]
