"""Gases and drugs: the save, and what comes of passing or failing it."""

from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import checks, saves, stats, wounds
from tracker.rules.cinematic.mechanics.hits import Tallies, Tally
from tracker.rules.cinematic.model.combatant import Dose, Person
from tracker.rules.cinematic.model.conditions import ASLEEP, UNCONSCIOUS
from tracker.rules.cinematic.model.game import Game, person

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
TURNS_IN = {"turns": 1, "minutes": 20, "hours": 1200, "days": 28_800, "weeks": 201_600, "months": 864_000}
_SEDATIVES = {"sleep": (ASLEEP, -4), "knock-out": (UNCONSCIOUS, -2)}
"""What a failed save does, and what a dart's passed one takes off every stat."""


def _resistance(sheet: Person) -> int:
    return -(-sheet.skill("Resist Drugs") // 3)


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


def _effect_roll(table: Game, who: Id, row: ChartRow, passed: bool) -> Roll:
    dice = row.text("If passed" if passed else "If failed")
    repeats = _repeats(person(table, who), row)
    if repeats and not passed and row.text("Payload") in _SEDATIVES:
        dice += f"+{repeats}d6"
    return Roll(None, f"{row.text('Rolls for')} for {ref(who)}", dice, kind="damage")


def _afflict(table: Game, who: Id, payload: str, passed: bool, turns: int, dart: bool) -> str:
    until = conditions.for_turns(table, who, turns)
    if payload == "nausea":
        conditions.apply(table, who, "Nauseous", until=until, level=1 if passed else 2)
    elif payload == "hallucination":
        conditions.apply(table, who, "Confused", until=until, modifiers={"INT": -2 if passed else -4})
    elif not passed:
        # The level is the tick from which a sleeper can be woken.
        conditions.apply(table, who, _SEDATIVES[payload][0], until=until, tick=table.clock.tick + turns // 2)
    elif dart:
        conditions.apply(table, who, "Drowsy", until=until, modifiers={"stats": _SEDATIVES[payload][1]})
    else:
        conditions.apply(table, who, "Groggy", until=until)
    return table.get(who).conditions[-1].name.lower()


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
    """Everyone saves in one list, and then the damage or the time is rolled in another."""
    row = table.chart("payloads").named(payload)
    payload, unit = row.text("Payload"), row.text("Rolls for")
    results = [bool(r) for r in saves.roll_saves(table, [_take_dose(table, who, row) for who in victims])]
    rolls = table.roll_all([_effect_roll(table, w, row, r) for w, r in zip(victims, results, strict=True)])
    for who, passed, rolled in zip(victims, results, rolls, strict=True):
        sheet, tally = person(table, who), tallies.setdefault(who, Tally())
        resisted = _resistance(sheet) if unit == "damage" else min(1, _resistance(sheet))
        terms = [*rolled.terms, Term("Resist Drugs", -resisted)] if resisted else list(rolled.terms)
        amount = max(0, rolled.total - resisted)
        if sheet.toxin_binders:
            terms.append(Term("toxin binders", amount // 2 - amount))
            amount //= 2
        if unit == "damage" and sheet.left_to_player:
            tally.notes.append(f"{amount} from poison, ignoring armour")
        elif unit == "damage" and amount:
            wounds.record(table, who, amount, tally)
        elif amount:
            state = _afflict(table, who, payload, passed, amount * TURNS_IN[unit], dart)
            tally.notes.append(f"{state} for {count(amount, unit[:-1])}")
        table.step(
            ref(who),
            terms,
            "wounds, ignoring armour" if unit == "damage" else f"{unit} that it lasts",
            about=who,
        )
        _overdose(table, who, row, tally)
