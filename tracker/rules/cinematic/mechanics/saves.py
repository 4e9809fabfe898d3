"""Saves: a d10 that must roll under a number. Stun and death saves, and when they fall due."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from tracker.core.combat import conditions
from tracker.core.dice.questions import PASS_OR_FAIL, Roll
from tracker.core.state.log import Term, total
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import signed
from tracker.rules.cinematic.mechanics import checks, outcomes, stats
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import DEAD, STABLE, STUNNED, knocked_out
from tracker.rules.cinematic.model.table import Game, people, person

ONLY_A_1 = "a 1"
_RECOVERS = "recovers"


class Save(NamedTuple):
    who: Id
    name: str
    terms: tuple[Term, ...]
    """They add up to the number to roll under."""
    die_less: int = 0
    later: Call | None = None
    purpose: str = ""
    """What the prompt says, where the name is not enough."""
    fatal: bool = False
    """Failing it kills."""
    told: str = ""
    """What the players are asked for, where the name is a secret."""


def save_against(table: Game, who: Id, name: str, *extra: Term, later: Call | None = None) -> Save:
    sheet = person(table, who)
    terms = (*stats.stat_terms(table, sheet, "BODY"), *extra, *stats.modifiers(sheet, "saves"))
    return Save(who, name, tuple(stats.nonzero(*terms)), later=later)


def stun_save(table: Game, who: Id, modifier: int = 0) -> Save:
    level = stats.level_at(table, person(table, who).wounds + person(table, who).concussion)
    later = Call(verb="stun save", values={"who": who} | ({"modifier": modifier} if modifier else {}))
    return save_against(
        table, who, "Stun save", Term(level.name, level.stun), Term("Modifier", modifier), later=later
    )


def death_save(table: Game, who: Id) -> Save:
    level = stats.level_at(table, person(table, who).wounds)
    later = Call(verb="death save", values={"who": who})
    return save_against(table, who, "Death save", Term(level.name, level.death or 0), later=later)._replace(
        fatal=True
    )


def needs(table: Game, number: int) -> str:
    if number + table.settings.equal_passes <= 2:
        return ONLY_A_1
    return f"{number} or under" if table.settings.equal_passes else f"under {number}"


def _modifier(term: Term) -> str:
    """The number goes first where it would run into the name's own, as in Mortal 0."""
    if term.name[-1:].isdigit():
        return f"{signed(term.value)} for {term.name}"
    return f"{term.name} {signed(term.value)}"


def _judged(table: Game, save: Save, die: int) -> tuple[bool, str]:
    """Whether it passes, and the rule that decides it."""
    number, result = total(save.terms), die - save.die_less
    shown = f"d10 {die}" + (f" {signed(-save.die_less)}" if save.die_less else "")
    parts = ", ".join(_modifier(t) if i else f"{t.name} {t.value}" for i, t in enumerate(save.terms))
    against = f"{number} ({parts})".replace("-", "−")
    if die in (1, 10):
        return die == 1, f"d10 {die} always {'passes' if die == 1 else 'fails'}, against {against}"
    if result == number:
        rule = "equal passes by house rule" if table.settings.equal_passes else "a save must roll under"
        return table.settings.equal_passes, f"{shown} equals {against}, and {rule}"
    return result < number, f"{shown} is {'under' if result < number else 'over'} {against}"


def roll_saves(table: Game, saves: Sequence[Save], *, named: bool = False) -> list[bool | None]:
    """Ask for the saves in one list. The result is None for a save left owed."""
    saves = [save._replace(terms=save.terms + checks.take_luck(table, save.who)) for save in saves]
    rolls = table.roll_all(
        Roll(
            save.who,
            save.purpose or f"a {save.name.lower()}",
            told=save.told,
            kind="save",
            hint=f"Needs {needs(table, total(save.terms) + save.die_less)}.",
            calls=PASS_OR_FAIL,
            faces_only=True,
            owed_as=(save.name, save.later) if save.later else None,
        )
        for save in saves
    )
    named = named or len({save.who for save in saves}) > 1
    results: list[bool | None] = []
    for save, rolled in zip(saves, rolls, strict=True):
        if rolled.owed:
            results.append(None)
            continue
        passed, why = (
            _judged(table, save, rolled.value) if rolled.called is None else (rolled.called, "called")
        )
        whose = f"{ref(save.who)}: " if named else ""
        table.step(save.name, text=f"{whose}{why}: {'passed' if passed else 'failed'}", about=save.who)
        results.append(passed)
    return results


def kill(table: Game, who: Id) -> None:
    for name in (STUNNED, STABLE):
        conditions.remove(table, who, name)
    conditions.apply(table, who, DEAD)
    table.update(who, owed=())


def settle(
    table: Game, saves: Sequence[Save], *, recovering: bool = False, named: bool = False
) -> dict[Id, str]:
    """Roll stun and death saves and apply them. Returns what became of each who was affected."""
    fates: dict[Id, str] = {}
    for save, passed in zip(saves, roll_saves(table, saves, named=named), strict=True):
        if passed is None or stats.dead(person(table, save.who)):
            continue
        if save.fatal:
            if not passed:
                kill(table, save.who)
                fates[save.who] = "dead"
        elif not passed:
            conditions.apply(table, save.who, STUNNED)
            fates[save.who] = "still stunned" if recovering else "stunned"
        elif recovering:
            conditions.remove(table, save.who, STUNNED)
            fates[save.who] = _RECOVERS
    return fates


def dying(table: Game, who: Id) -> bool:
    return is_dying(table, person(table, who))


def is_dying(table: Game, sheet: Person) -> bool:
    mortal = stats.level_at(table, sheet.wounds).death is not None
    return mortal and not (stats.dead(sheet) or sheet.has(STABLE) or sheet.out == DEAD)


def after_wounds(
    table: Game,
    wounded: Iterable[Id],
    stun_modifier: int = 0,
    maimed: Container[Id] = (),
    *,
    named: bool = False,
) -> dict[Id, str]:
    """One stun save for an attack that wounds, and a death save as well at Mortal."""
    saves = []
    for who in wounded:
        if not knocked_out(table.get(who)):
            saves.append(stun_save(table, who, stun_modifier))
        if dying(table, who) or (who in maimed and not stats.dead(person(table, who))):
            saves.append(death_save(table, who))
    return settle(table, saves, named=named)


def begin_saves(table: Game, headline: str, rolling: Iterable[Id]) -> None:
    """The outcome names them, so the headline does not. The players hear nothing of hidden ones alone."""
    table.begin(headline, public=not all(table.get(who).hidden for who in rolling))


def roll_those_due(table: Game) -> None:
    """As a turn begins: the stunned try to recover, and the dying to hold on."""
    death_due = table.clock.turn == 1 or table.settings.death_saves == "each turn"
    saves = []
    for sheet in people(table):
        if sheet.left_to_player:
            continue
        if sheet.has(STUNNED) and not table.out(sheet.id):
            saves.append(stun_save(table, sheet.id))
        if death_due and dying(table, sheet.id):
            saves.append(death_save(table, sheet.id))
    if not saves:
        return
    rolling = list(dict.fromkeys(save.who for save in saves))
    begin_saves(table, "Saves", rolling)
    fates = settle(table, saves, recovering=True, named=True)
    alike: dict[str, list[Id]] = {}
    for who in rolling:
        fate = fates.get(who, "yet to roll" if table.get(who).owed else "still alive")
        alike.setdefault(fate, []).append(who)
        table.outcome("", told=f"{ref(who)} {fate}")
    for fate, fared in alike.items():
        verb = "recover" if fate == _RECOVERS and len(fared) > 1 else fate
        table.outcome(f"{outcomes.names(fared)} {verb}")
