"""The built-in conditions, and what a condition can modify."""

from tracker.core.dice.questions import Option
from tracker.core.engine.display import ConditionKind
from tracker.rules.tactical.model.combatant import Person

PRONE, DEMORALIZED, ENCOURAGED = "Prone", "Demoralized", "Encouraged"
LEG_WOUND, PINNED = "Leg wound", "Pinned"
GRAPPLED, RESTRAINED = "Grappled", "Restrained"
UNAWARE, SURPRISED = "Unaware", "Surprised"
DEAD, UNCONSCIOUS, ASLEEP, DOWN = "Dead", "Unconscious", "Asleep", "Down"

MODIFIERS = (
    Option("dice", "Dice on all rolls"),
    Option("attack", "Dice on attacks"),
    Option("total", "Totals"),
    Option("movement", "Movement penalties"),
    Option("initiative", "Initiative"),
)

CONDITIONS = (
    ConditionKind(PRONE, "Harder to shoot from afar, easier to hit in melee.", "plain", {"movement": 2}),
    ConditionKind(DEMORALIZED, "A penalty die on every roll.", modifiers={"dice": -1}),
    ConditionKind(ENCOURAGED, "A bonus die on one roll.", "good", {"dice": 1}),
    ConditionKind(LEG_WOUND, "Until First Aid or the fight's end.", "hurt", {"movement": 2}, stacks=True),
    ConditionKind(PINNED, "Slowed by covering fire.", modifiers={"movement": 1}, stacks=True),
    ConditionKind(GRAPPLED, "Cannot move or dive for cover."),
    ConditionKind(RESTRAINED, "Cannot act, move or react, and can be executed.", "bad"),
    ConditionKind(UNAWARE, "Needs an Instinct check to dive for cover.", "plain"),
    ConditionKind(SURPRISED, "No actions or reaction until their first turn is over.", "bad"),
    ConditionKind("Choking", "From gas.", "gas", {"dice": -1}),
    ConditionKind("Blinded", "Cannot see.", modifiers={"attack": -2}),
    ConditionKind(ASLEEP, "Out of the fight until it ends.", "gas"),
    ConditionKind(UNCONSCIOUS, "Out of the fight until it ends.", "bad"),
    ConditionKind(DEAD, "Dead.", "bad", lasting=True),
)


def out(sheet: Person) -> str:
    named = next((name for name in (DEAD, UNCONSCIOUS, ASLEEP) if sheet.has(name)), "")
    return named or ("" if sheet.wounds_left else DOWN)


def helpless(sheet: Person) -> bool:
    return bool(out(sheet) or sheet.out) or sheet.has(RESTRAINED)


def immobile(sheet: Person) -> bool:
    return sheet.has(GRAPPLED) or sheet.has(RESTRAINED)
