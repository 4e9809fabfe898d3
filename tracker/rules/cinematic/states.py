"""The built-in conditions, and what a condition can modify."""

from tracker.core.combatant import Combatant
from tracker.core.conditions import ConditionKind
from tracker.core.questions import Option

DEAD, STUNNED, STABLE = "Dead", "Stunned", "Stabilised"
ASLEEP, UNCONSCIOUS = "Asleep", "Unconscious"
DESTROYED = "Destroyed"

MODIFIERS = (
    Option("attack", "Attacks"),
    Option("defence", "Defence"),
    Option("saves", "Saves"),
    Option("checks", "Skill rolls"),
    Option("initiative", "Initiative"),
    Option("stats", "All stats"),
    *(Option(stat, stat) for stat in ("REF", "INT", "COOL", "MA", "BODY")),
)

CONDITIONS = (
    ConditionKind(STUNNED, "Cannot act. Saves again as each turn begins.", "bad"),
    ConditionKind("Prone", "On the ground.", "plain"),
    ConditionKind("Unaware", "Defends on a bare d10.", "plain"),
    ConditionKind("Blinded", "Cannot see.", modifiers={"attack": -3}),
    ConditionKind("Groggy", "Half under a sleeping gas.", "gas", {"REF": -2}),
    ConditionKind("Drowsy", "Half under a drug.", "gas", {"stats": -2}),
    ConditionKind("Nauseous", "Sick; further doses add up.", "gas", {"REF": -2}, stacks=True),
    ConditionKind("Confused", "Hallucinating.", "gas", {"INT": -4}),
    ConditionKind(ASLEEP, "Out of the fight until it ends.", "gas"),
    ConditionKind(UNCONSCIOUS, "Out of the fight until it ends.", "bad"),
    ConditionKind(STABLE, "No more death saves, until wounded again.", "good", lasting=True),
    ConditionKind("Brain damage", "From too many doses.", "bad", {"stats": -2}, lasting=True),
    ConditionKind(DEAD, "Dead.", "bad", lasting=True),
    ConditionKind(DESTROYED, "A wreck.", "bad", lasting=True),
)


def knocked_out(combatant: Combatant) -> str:
    names = {condition.name.casefold() for condition in combatant.conditions}
    return next((name for name in (DEAD, DESTROYED, UNCONSCIOUS, ASLEEP) if name.casefold() in names), "")


def helpless(combatant: Combatant) -> bool:
    return bool(knocked_out(combatant)) or combatant.has(STUNNED)
