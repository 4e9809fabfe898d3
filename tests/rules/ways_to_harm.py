"""What the rule sets' tests of harm share: finding every way to do harm, and playing one on a seed."""

from tracker.control.commands import parser
from tracker.core.dice.asking import Answers
from tracker.core.engine.table import Table

LONGEST_HEADLINE = 110
UNKNOWN_VERB = "Describe a new action in WAYS if it does damage, and otherwise list it in HARMLESS."


def attacks_on_one(rules):
    """The verbs that need no describing, because they only take a target."""
    return [verb for verb, kind in rules.actions.items() if kind.attack and "target" in kind.model_fields]


def own_verbs(rules):
    package = f"tracker.rules.{rules.id}."
    return {verb for verb, kind in rules.actions.items() if kind.__module__.startswith(package)}


def copy_of(table, seed=0):
    """Dice are keyed by what they are for, so two copies on one seed throw the same ones."""
    return Table(table.rules, table.result(), Answers(seed=seed, unattended=True))


def parsed(table, lines):
    """Each line is read against the table as the lines before it leave it."""
    table, actions = copy_of(table), []
    for line in lines:
        actions.append(parser.parse(table, line))
        actions[-1].run(table)
    return actions


def play(table, actions, seed=0):
    table = copy_of(table, seed)
    for action in actions:
        action.run(table)
    return table


def headlines(table):
    return [table.encounter.named(entry.summary) for entry in table.entries]
