"""From damage to wounds and Stress."""

import math
from dataclasses import dataclass, replace

from tracker.core.combat import conditions
from tracker.core.combat.bookkeeping import record
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Outcome
from tracker.core.engine.fields import Values
from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.tactical.mechanics import grips, weapons
from tracker.rules.tactical.model.combatant import MOST
from tracker.rules.tactical.model.conditions import LEG_WOUND
from tracker.rules.tactical.model.table import Game


@dataclass(frozen=True)
class Hit:
    target: Id
    damage: tuple[Term, ...]
    location: str | None = None
    critical: bool = False
    unmitigated: bool = False
    armour_less: int = 0
    source: str = ""
    """For the working: how the weapon's damage came about, unless it is a plain figure."""

    def halved(self, why: str) -> "Hit":
        name, whole = self.damage[0]
        half = Term(name, math.ceil(whole / 2), key=f"{name}, halved")
        source = "; ".join(filter(None, [self.source, f"{whole} halved {why}, rounded up, is {half.value}"]))
        return replace(self, damage=(half, *self.damage[1:]), source=source)


def locations(table: Game, values: Values) -> list[Option]:
    names = (row.text("Location") for row in table.chart("called shots").rows)
    return [Option(name.casefold(), name) for name in names]


def armour_against(table: Game, hit: Hit) -> int:
    return 0 if hit.unmitigated else max(0, table.get(hit.target).protection - hit.armour_less)


def add_stress(table: Game, who: Id, stress: int) -> None:
    record(table, who, stress=max(0, min(MOST, table.get(who).stress + stress)))


def report(table: Game, who: Id, words: list[str], told: list[str], *, named: bool) -> None:
    """Add to the entry's outcome. A player who keeps their own sheet is told the numbers."""
    text, said = (", ".join(filter(None, parts)) for parts in (words, told))
    said = text if table.get(who).left_to_player else said
    if named:
        text, said = f"{ref(who)} ({text})", said and f"{ref(who)} {said}"
    table.outcome(text, told=said)


def suffer_stress(table: Game, who: Id, stress: int, *, named: bool = False) -> None:
    add_stress(table, who, stress)
    report(table, who, [f"+{stress} Stress"], ["shaken"], named=named)


def show_source(table: Game, hit: Hit) -> None:
    if hit.source:
        table.step(hit.damage[0].name, text=hit.source)


def _armour_note(table: Game, hit: Hit) -> str:
    worn = table.get(hit.target).protection
    if hit.unmitigated:
        return "unmitigated"
    if worn and hit.armour_less:
        return f"armour {worn} less {hit.armour_less} counts as {armour_against(table, hit)}"
    return ""


def land(table: Game, hit: Hit, *, named: bool = False) -> Outcome:
    """Every hit ends here: the called shot's change, then armour, then the head's doubling."""
    show_source(table, hit)
    target = table.get(hit.target)
    shot = table.chart("called shots").named(hit.location) if hit.location else None
    terms = list(hit.damage)
    if shot:
        terms.append(Term(shot.text("Location"), shot.whole("Damage")))
    terms = terms[:1] + [term for term in terms[1:] if term.value]
    if target.left_to_player:
        return _announce(table, hit, max(0, total(terms)), shot, named)
    if armour := armour_against(table, hit):
        terms.append(Term("Armour", -armour))
    times = max(0, shot.whole("Times")) if shot else 1
    wounds = max(0, total(terms)) * times
    stress = int(hit.critical) + (table.figure("Stress for a wound") if wounds else 0)
    harm = count(wounds, "wound") if wounds else "no wounds"
    notes = [_armour_note(table, hit), "at least 0" if total(terms) < 0 else ""]
    if times != 1:
        notes.append(f"×{times} for the {hit.location}")
    table.step("Damage", terms, ", ".join(filter(None, [*notes, harm])), about=hit.target)
    was_out = table.out(hit.target)
    table.update(hit.target, wounds=min(MOST, target.wounds + wounds))
    add_stress(table, hit.target, stress)
    stopped = armour > 0 and not wounds
    effects = _called_effects(table, hit.target, shot) if shot and not stopped else []
    if table.out(hit.target) != was_out:
        effects.append(table.out(hit.target).lower())
        grips.let_go(table, hit.target)
    words = ["stopped by armour" if stopped else harm, f"+{stress} Stress" if stress else "", *effects]
    report(table, hit.target, words, ["wounded" if wounds else "unhurt", *effects], named=named)
    return Outcome(True, wounds, bool(table.out(hit.target)))


def _announce(table: Game, hit: Hit, damage: int, shot: ChartRow | None, named: bool) -> Outcome:
    against = f"before armour less {hit.armour_less}" if hit.armour_less else "before armour"
    words = [f"{damage} damage {'unmitigated' if hit.unmitigated else against}"]
    if hit.critical:
        words.append("+1 Stress")
    if shot and shot.whole("Times") != 1:
        words.append(f"then ×{shot.whole('Times')}")
    if shot and _has_effects(shot) and (hit.unmitigated or _gets_through(table, hit.target, damage)):
        words += _called_effects(table, hit.target, shot)
    report(table, hit.target, words, [], named=named)
    return Outcome(True, damage)


def _has_effects(shot: ChartRow) -> bool:
    return bool(shot.whole("Movement penalties")) or shot.text("Disarms") == "yes"


def _gets_through(table: Game, who: Id, damage: int) -> bool:
    return table.agree(
        who, f"Does any of the {damage} damage get through {ref(who)}'s armour?", key="through"
    )


def _called_effects(table: Game, who: Id, shot: ChartRow) -> list[str]:
    effects = []
    if penalties := shot.whole("Movement penalties"):
        old = table.get(who).condition(LEG_WOUND)
        penalties += old.modifiers.get("movement", 0) if old else 0
        conditions.apply(table, who, LEG_WOUND, modifiers={"movement": penalties})
        effects.append("slowed")
    if shot.text("Disarms") == "yes" and (held := [w for w in table.get(who).in_hand if not w.natural]):
        question = f"{ref(who)} holds {listed(w.name for w in held)}. Which hand was hit?"
        name = table.choose(None, question, [Option(w.name, w.name) for w in held])
        weapons.lose(table, who, next(w for w in held if w.name == name), "dropped")
        effects.append(f"drops {name}")
    return effects
