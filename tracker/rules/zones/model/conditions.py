"""The built-in conditions, and what a condition can modify."""

from tracker.core.dice.questions import Option
from tracker.core.engine.display import ConditionKind
from tracker.rules.zones.model.combatant import ATTRIBUTES, Fighter

DEAD, DYING, BROKEN = "Dead", "Dying", "Broken"
STUNNED, LOSES_TURN = "Stunned", "Loses a turn"
AMBUSHING, SURPRISE = "Ambushing", "Has surprise"
JUMPY, DEFLATED = "Jumpy", "Deflated"
SPOOKED, TWITCHY, LOSE_ITEM = "Spooked", "Twitchy", "Lose item"
SEEK_COVER, SCREAM, FLEE, FRENZY = "Seek cover", "Scream", "Flee", "Frenzy"
PARANOID, HESITANT, FREEZE, CATATONIC = "Paranoid", "Hesitant", "Freeze", "Catatonic"
WRECKED, BREACHED = "Wrecked", "Breached"
STEERING_HIT, ENGINE_HIT, GUNS_HIT = "Steering damaged", "Engine damaged", "Weapons damaged"

MODIFIERS = (
    Option("all", "All rolls"),
    Option("attack", "Attacks"),
    Option("defence", "Dodging and defending"),
    *(Option(name, f"{name} rolls") for name in ATTRIBUTES),
    Option("handling", "A vehicle's Handling"),
)

RESPONSES = (
    ConditionKind(JUMPY, "A push costs 2 Stress."),
    ConditionKind("Tunnel vision", "A Stress Response.", modifiers={"Wits": -2}),
    ConditionKind("Aggravated", "A Stress Response.", modifiers={"Empathy": -2}),
    ConditionKind("Shakes", "A Stress Response.", modifiers={"Agility": -2}),
    ConditionKind("Frantic", "A Stress Response.", modifiers={"Strength": -2}),
    ConditionKind(DEFLATED, "Cannot push, and cannot be Jumpy."),
)

PANIC_EFFECTS = {
    SPOOKED: "gains 1 Stress",
    "Noisy": "enemies nearby know where they are",
    TWITCHY: "makes a supply roll at once",
    LOSE_ITEM: "drops what they hold",
    PARANOID: "neither gives nor gets help",
    HESITANT: "takes the last initiative card",
    FREEZE: "loses a turn, and cannot dodge or defend until then",
    SEEK_COVER: "dives into full cover and loses a turn",
    SCREAM: "loses a turn, and friends in the zone may panic",
    FLEE: "runs, and keeps running",
    FRENZY: "attacks whoever is nearest until one of them is broken",
    CATATONIC: "collapses, and can do nothing",
}
PANICS = tuple(ConditionKind(name, f"Panic: {effect}.", "hurt") for name, effect in PANIC_EFFECTS.items())

CONDITIONS = (
    ConditionKind(STUNNED, "Misses this many turns, and cannot dodge or defend.", "bad", stacks=True),
    ConditionKind(LOSES_TURN, "Misses their next turn.", "bad"),
    ConditionKind(
        AMBUSHING, "Takes a low card; cannot be dodged or defended against.", "good", {"attack": 2}
    ),
    ConditionKind(SURPRISE, "Takes card 1.", "good"),
    *RESPONSES,
    *PANICS,
    ConditionKind(
        STEERING_HIT, "A vehicle's Handling is 2 less.", "hurt", {"handling": -2}, stacks=True, lasting=True
    ),
    ConditionKind(ENGINE_HIT, "A vehicle's Speed is halved.", "hurt", stacks=True, lasting=True),
    ConditionKind(GUNS_HIT, "A vehicle's weapons cannot fire.", "hurt", lasting=True),
    ConditionKind(BREACHED, "A vehicle no longer shields those inside.", "hurt", lasting=True),
    ConditionKind(DYING, "Makes a death roll as each round ends.", "bad", lasting=True),
    ConditionKind(DEAD, "Dead.", "bad", lasting=True),
)


def dead(sheet: Fighter) -> bool:
    """For a vehicle, whether it is wrecked."""
    return sheet.has(DEAD) or (sheet.kind != "person" and not sheet.health)


def responses(sheet: Fighter) -> list[str]:
    """The Stress Responses that they have."""
    return [kind.name for kind in RESPONSES if sheet.has(kind.name)]


def panicking(sheet: Fighter) -> bool:
    return any(sheet.has(kind.name) for kind in PANICS)


def incapacitated(sheet: Fighter) -> str:
    """The condition that stops them doing anything at all, as a word for messages; else empty."""
    words = {STUNNED: "stunned", FREEZE: "frozen", CATATONIC: "catatonic"}
    return next((word for name, word in words.items() if sheet.has(name)), "")


def helpless(sheet: Fighter) -> str:
    """Why they cannot attack or dodge, as a word for messages; else empty."""
    if sheet.health or incapacitated(sheet):
        return incapacitated(sheet)
    return "wrecked" if sheet.kind == "vehicle" else "broken"


def can_be_hurt(sheet: Fighter) -> bool:
    return sheet.arrives is None and sheet.out in ("", BROKEN, "Unconscious") and not dead(sheet)
