"""Gases and drugs: the save, and what comes of passing or failing it."""

import math
from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.condition import Condition
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import afflictions, checks, saves, stats, wounds
from tracker.rules.cinematic.mechanics.hits import Tallies, Tally, Working
from tracker.rules.cinematic.model.combatant import Dose, Person
from tracker.rules.cinematic.model.conditions import ASLEEP, UNCONSCIOUS
from tracker.rules.cinematic.model.table import TURNS_IN, Game, person

PAYLOADS = (
    Option("sleep", "Sleep"),
    Option("knock-out", "Knock-out"),
    Option("nausea", "Nausea"),
    Option("hallucination", "Hallucination"),
    Option("biotoxin", "Biotoxin"),
    Option("biotoxin II", "Biotoxin II"),
    Option("nerve agent", "Nerve agent"),
    Option("smoke", "Smoke"),
)
_SEDATIVES = {"sleep": (ASLEEP, -4), "knock-out": (UNCONSCIOUS, -2)}
"""What a failed save does, and what a dart's passed one takes off every stat."""


def _resistance(sheet: Person) -> int:
    return math.ceil(sheet.skill("Resist Drugs") / 3)


def _repeats(sheet: Person, row: ChartRow) -> int:
    """Doses after the first that are still in them."""
    return sum(dose.payload == row.text("Payload") for dose in sheet.doses) - 1


def _take_dose(table: Game, who: Id, row: ChartRow) -> saves.Save:
    sheet, payload = person(table, who), row.text("Payload")
    since = table.clock.tick - row.whole("Doses count for (min)") * TURNS_IN["minutes"]
    kept = [dose for dose in sheet.doses if dose.payload != payload or dose.tick > since]
    table.update(who, doses=(*kept, Dose(payload=payload, tick=table.clock.tick)))
    level = stats.level_at(table, sheet.wounds)
    terms = (
        Term(level.name, level.stun if row.text("Save") == "stun" else 0),
        Term(payload, row.whole("Modifier")),
        Term("earlier doses", row.whole("Each further dose") * _repeats(person(table, who), row)),
    )
    save = saves.save_against(table, who, f"Save against {payload}", *terms)
    return save._replace(die_less=_resistance(sheet) + (4 if sheet.toxin_binders else 0), told="a save")


def _deepened(table: Game, who: Id, row: ChartRow, passed: bool) -> Condition | None:
    """The sleep that this dose adds a d6 to, if an earlier one has already put them under."""
    sheet, payload = person(table, who), row.text("Payload")
    if passed or payload not in _SEDATIVES or not _repeats(sheet, row):
        return None
    under = sheet.condition(_SEDATIVES[payload][0])
    return under if under and under.until else None


def _effect_dice(table: Game, who: Id, row: ChartRow, passed: bool) -> tuple[str, float]:
    """The dice, and the share of them that counts."""
    dice, repeats = row.text("If passed" if passed else "If failed"), _repeats(person(table, who), row)
    if _deepened(table, who, row, passed):
        return "1d6", 1
    if repeats and not passed and row.text("Payload") in _SEDATIVES:
        return f"{dice}+{repeats}d6", 1
    return checks.split_fraction(dice) if row.text("Rolls for") == "damage" else (dice, 1)


def _afflict(table: Game, who: Id, row: ChartRow, passed: bool, amount: int, dart: bool) -> str:
    """Returns what came of it, in words."""
    payload, unit = row.text("Payload"), row.text("Rolls for")
    turns, lasts = amount * TURNS_IN[unit], count(amount, unit[:-1])
    until = conditions.for_turns(table, who, turns)
    if (under := _deepened(table, who, row, passed)) and under.until:
        later = under.until.but(tick=under.until.tick + turns)
        afflictions.afflict(table, who, under.name, later, tick=under.tick + turns // 2)
        return f"{under.name.lower()} for {lasts} more"
    if payload == "nausea":
        afflictions.afflict(table, who, "Nauseous", until, level=1 if passed else 2)
    elif payload == "hallucination":
        afflictions.afflict(table, who, "Confused", until, modifiers={"INT": -2 if passed else -4})
    elif not passed:
        # A sleeper can be woken from the condition's tick on.
        afflictions.afflict(table, who, _SEDATIVES[payload][0], until, tick=table.clock.tick + turns // 2)
    elif dart:
        afflictions.afflict(table, who, "Drowsy", until, modifiers={"stats": _SEDATIVES[payload][1]})
    else:
        afflictions.afflict(table, who, "Groggy", until)
    state = table.get(who).conditions[-1]
    return f"{state.name.lower()} for {lasts}" if state.until == until else f"still {state.name.lower()}"


def _overdose(table: Game, who: Id, row: ChartRow, tally: Tally) -> None:
    sheet, most = person(table, who), row.whole("Most doses")
    if not most or _repeats(sheet, row) < most:
        return
    if row.text("Payload") in _SEDATIVES:
        saves.kill(table, who)
        tally.notes.append("an overdose")
        return
    if checks.chance(table, f"Brain damage to {sheet.ref}", 75):
        conditions.apply(table, who, "Brain damage", modifiers={"stats": -2, "INT": 4 - sheet.base("INT")})
        tally.notes.append("brain damage")


def deliver(
    table: Game, victims: Sequence[Id], payload: str, tallies: Tallies, *, dart: bool = False
) -> None:
    """Dose the victims: all their saves in one list, and then the damage or durations in another."""
    row = table.chart("payloads").named(payload)
    payload, unit = row.text("Payload"), row.text("Rolls for")
    results = [bool(r) for r in saves.roll_saves(table, [_take_dose(table, who, row) for who in victims])]
    effects = [_effect_dice(table, who, row, passed) for who, passed in zip(victims, results, strict=True)]
    rolls = table.roll_all(
        Roll(None, f"{unit} for {ref(who)}", dice, kind="damage")
        for who, (dice, _) in zip(victims, effects, strict=True)
    )
    for who, passed, (_, share), rolled in zip(victims, results, effects, rolls, strict=True):
        sheet, tally, working = person(table, who), tallies.setdefault(who, Tally()), Working(rolled.terms)
        working.multiply("save", share)
        resisted = _resistance(sheet) if unit == "damage" else min(1, _resistance(sheet))
        working.terms += stats.nonzero(Term("Resist Drugs", -resisted))
        if sheet.toxin_binders:
            spared = working.damage // 2 - working.damage
            working.terms.append(Term("toxin binders (halved)", spared, key="toxin binders"))
        amount = working.damage
        if unit == "damage" and sheet.left_to_player:
            tally.notes.append(f"{amount} from poison, ignoring armour")
        elif unit == "damage" and amount:
            wounds.record(table, who, amount, tally)
        elif amount:
            tally.notes.append(_afflict(table, who, row, passed, amount, dart))
        table.step(
            ref(who),
            working.terms,
            "wounds, ignoring armour" if unit == "damage" else f"{unit} that it lasts",
            about=who,
        )
        _overdose(table, who, row, tally)
