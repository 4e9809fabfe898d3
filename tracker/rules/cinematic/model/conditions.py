"""The built-in conditions, and what a condition can modify."""

from tracker.core.dice.questions import Option
from tracker.core.engine.display import ConditionKind
from tracker.core.state.combatant import Combatant

DEAD, STUNNED, STABLE = "Dead", "Stunned", "Stabilised"
ASLEEP, UNCONSCIOUS = "Asleep", "Unconscious"
DESTROYED = "Destroyed"
PRONE, BURNING, SHUT_DOWN, BLINDED, DEAFENED = "Prone", "Burning", "Shut down", "Blinded", "Deafened"
GRAPPLED, HELD, CHOKED, SWEPT, CROWDED = "Grappled", "Held", "Choked", "Swept", "In a crowd"
GRIPS = (GRAPPLED, HELD, CHOKED)
ROUTED, FROZEN, UNAWARE, SLEWING = "Routed", "Frozen", "Unaware", "Slewing"
JINKING, DIVING, RECALLED = "Jinking", "Diving", "Recalled"
BRACED, TUMBLING, SHOCKED, SPACE_SICK = "Braced", "Tumbling", "Shocked", "Space sick"
THIN_AIR, STALE_AIR, SUFFOCATING, BLACKED_OUT = "Thin air", "Stale air", "Suffocating", "Blacked out"
HOLDING_BREATH, HYPOXIA, FATAL_DOSE = "Holding breath", "Hypoxia", "Fatal dose"
HINDRANCES = (STUNNED, *GRIPS, ROUTED, SHOCKED, SPACE_SICK, TUMBLING, RECALLED)
"""Acting in spite of one takes a confirmation."""
DISABLING = (STUNNED, SHOCKED, SPACE_SICK)
"""Those hindrances that leave them nothing to do with their turn."""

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
    ConditionKind(PRONE, "On the ground.", "plain"),
    ConditionKind(UNAWARE, "Defends on a bare d10.", "plain"),
    ConditionKind(BLINDED, "Cannot see.", modifiers={"attack": -3}),
    ConditionKind(DEAFENED, "Cannot hear."),
    ConditionKind(BURNING, "Takes 2d10 as each turn begins, until it is put out.", "fire"),
    ConditionKind(SHUT_DOWN, "Cyberware or electronics are dead until they restart.", "bad"),
    ConditionKind(GRAPPLED, "Open to a throw, a hold or a choke until they escape.", counts="tick"),
    ConditionKind(HELD, "Immobile until they escape, and defends on a bare d10.", "bad"),
    ConditionKind(CHOKED, "Takes 1d6 on each of the choker's turns, until they escape.", "bad"),
    ConditionKind(SWEPT, "Whoever swept them attacks them at +2.", modifiers={"attack": -2}),
    ConditionKind(CROWDED, "For each person in reach.", modifiers={"attack": -2, "checks": -2}, stacks=True),
    ConditionKind(ROUTED, "Avoids the fight until rallied, or until they recover in cover.", "bad"),
    ConditionKind(FROZEN, "Makes no use of cover, and is attacked at +1."),
    ConditionKind("Groggy", "Half under a sleeping gas.", "gas", {"REF": -2}),
    ConditionKind("Drowsy", "Half under a drug.", "gas", {"stats": -2}),
    ConditionKind("Nauseous", "Sick; further doses add up.", "gas", {"REF": -2}, stacks=True),
    ConditionKind("Confused", "Hallucinating.", "gas", {"INT": -4}),
    ConditionKind(ASLEEP, "Out of the fight until it ends.", "gas", counts="tick"),
    ConditionKind(UNCONSCIOUS, "Out of the fight until it ends.", "bad", counts="tick"),
    ConditionKind(JINKING, "Harder to hit.", "info", {"defence": 2}),
    ConditionKind(DIVING, "Each turn of it after the first adds 1 to a bomb, up to 3.", "info", stacks=True),
    ConditionKind(RECALLED, "Jammed, and flying home."),
    ConditionKind(BRACED, "Anchored against recoil.", "good"),
    ConditionKind(TUMBLING, "Spinning in zero gee until they steady themselves."),
    ConditionKind(SHOCKED, "Overcome by zero gee.", "bad"),
    ConditionKind(SPACE_SICK, "Too ill in zero gee to act.", "bad"),
    ConditionKind(THIN_AIR, "Half the air or less."),
    ConditionKind(STALE_AIR, "An hour of oxygen or less.", modifiers={"INT": -3, "REF": -3, "COOL": -3}),
    ConditionKind(SUFFOCATING, "Losing INT for want of air.", "bad"),
    ConditionKind(BLACKED_OUT, "Out of the fight until there is air again.", "bad"),
    ConditionKind(HOLDING_BREATH, "Fatal in the third turn of vacuum."),
    ConditionKind(HYPOXIA, "INT lost for want of air.", "bad", {"INT": -1}, stacks=True, lasting=True),
    ConditionKind(FATAL_DOSE, "Radiation kills them when it ends.", "bad", lasting=True, counts="turns_left"),
    ConditionKind("Radiation sickness", "Until they are cured.", "bad", {"BODY": -1}, lasting=True),
    ConditionKind("Diseased", "From radiation.", lasting=True),
    ConditionKind("Hooked", "Has a habit.", lasting=True),
    ConditionKind(STABLE, "No more death saves, until wounded again.", "good", lasting=True),
    ConditionKind("Brain damage", "From too many doses.", "bad", {"stats": -2}, lasting=True),
    ConditionKind(DEAD, "Dead.", "bad", lasting=True),
    ConditionKind(DESTROYED, "A wreck.", "bad", lasting=True),
)


def knocked_out(combatant: Combatant) -> str:
    if not combatant.conditions:
        return ""
    names = {condition.name.casefold() for condition in combatant.conditions}
    return next(
        (name for name in (DEAD, DESTROYED, UNCONSCIOUS, BLACKED_OUT, ASLEEP) if name.casefold() in names), ""
    )


def defenceless(combatant: Combatant) -> bool:
    """They cannot defend, parry or duck."""
    return helpless(combatant) or combatant.has(HELD)


def helpless(combatant: Combatant) -> bool:
    return bool(knocked_out(combatant)) or combatant.has(STUNNED)
