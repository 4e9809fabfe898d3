"""Seeded fights played by the tactics, from every sample and rare situation."""

from itertools import cycle

from tests.core.tactics.duels import openings
from tests.stress import Faults
from tracker.control.forecast import fights
from tracker.rules.registry import RULE_SETS, rule_set


def run(home, times, seed):
    faults = Faults()
    for rules in RULE_SETS:
        for number, start in zip(range(times), cycle(openings(rules))):
            try:
                _, table = fights.play(rule_set(rules), start, seed, number)
                assert not table.warnings, table.warnings
            except Exception as error:
                faults.note(error, f"{rules}, fight {number}")
        print(f"{rules}: {times:,} fights, {len(faults)} faults so far", flush=True)
    return len(faults)
