"""The conditions that these rules know, injuries among them."""

from tracker.core.dice.questions import Option
from tracker.core.engine.display import ConditionKind

PRONE, ASLEEP = "Prone", "Asleep"
FAILING, DEAD = "Failed Death Roll", "Dead"
INJURIES = FRACTURE, TRAUMA, CONCUSSION, ORGAN_DAMAGE = (
    "Fracture",
    "Muscular Trauma",
    "Concussion",
    "Organ Damage",
)

MODIFIERS = (
    Option("hit", "Hit Rolls"),
    Option("move", "Move Pool"),
    Option("visibility", "Visibility"),
    Option("reaction", "Reaction Checks"),
    Option("strength", "Strength checks"),
    Option("dexterity", "Dexterity checks"),
    Option("intellect", "Intellect checks"),
    Option("vitality", "Vitality checks"),
    Option("fortitude", "Fortitude checks"),
)

CONDITIONS = (
    ConditionKind(
        PRONE, "Easier to hit nearby, harder from afar. Crawls, and cannot vault or climb.", "info"
    ),
    ConditionKind(FRACTURE, "Each costs 1 Health when they move.", "hurt", stacks=True, lasting=True),
    ConditionKind(TRAUMA, "Each shortens their move.", "hurt", {"move": -1}, stacks=True, lasting=True),
    ConditionKind(
        CONCUSSION, "Each spoils aim and thought.", "hurt", {"hit": -1, "intellect": -1}, True, True
    ),
    ConditionKind(
        ORGAN_DAMAGE, "Each costs 1 Health as their turn starts.", "bad", stacks=True, lasting=True
    ),
    ConditionKind("Choking", "Coughing, with streaming eyes.", "gas", {"hit": -2, "move": -2}),
    ConditionKind("Poisoned", "Sick and unsteady.", "gas", {"hit": -1, "strength": -1}),
    ConditionKind(ASLEEP, "Cannot act or move.", "gas"),
    ConditionKind(FAILING, "Enough of these kill. Healing clears them.", "bad", stacks=True),
    ConditionKind(DEAD, "Dead.", "bad", lasting=True),
)
