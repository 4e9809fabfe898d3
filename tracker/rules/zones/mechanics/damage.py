"""Hits: AR less AP comes off the damage, and the rest off Health. Then stun, injuries and acid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tracker.core.engine.display import Outcome
from tracker.core.state.board import Cover
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.zones.mechanics import checks, injuries, ranges, stress, stun
from tracker.rules.zones.model.combatant import Creature, Fighter, Person
from tracker.rules.zones.model.conditions import BROKEN, dead
from tracker.rules.zones.model.gear import effect_of
from tracker.rules.zones.model.settings import Game

_MOST_NAMED = 2


@dataclass(frozen=True)
class Hit:
    target: Id
    damage: int
    ap: int = 0
    stun: int = 0
    extra: int = 0
    """Successes after the first."""
    fiery: bool = False
    armour: tuple[Term, ...] = ()
    """What adds to or comes off their AR: a barrier, a weak spot."""
    why: str = "Damage"


def can_be_hurt(sheet: Fighter) -> bool:
    return sheet.arrives is None and sheet.out in ("", BROKEN, "Unconscious") and not dead(sheet)


def armour_against(sheet: Fighter, fiery: bool) -> Term:
    if fiery and isinstance(sheet, Creature) and sheet.fire_ar is not None:
        return Term("AR against fire", sheet.fire_ar)
    return Term("AR", sheet.ar)


def _working(sheet: Fighter, hit: Hit) -> tuple[list[Term], str]:
    """The sum, and a word on any armour that the AP cancels."""
    armour = [armour_against(sheet, hit.fiery), *hit.armour, *([Term("AP", -hit.ap)] if hit.ap else [])]
    terms = [Term(hit.why, hit.damage), *([Term("extra successes", hit.extra)] if hit.extra else [])]
    sums = " ".join(f"{'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in armour)[2:]
    if total(armour) > 0:
        return [*terms, Term(f"armour ({sums})", -total(armour))], ""
    return terms, f"{sums} leaves no armour; " if any(term.value > 0 for term in armour) else ""


def _wound(table: Game, hit: Hit) -> int:
    sheet = table.get(hit.target)
    terms, pierced = _working(sheet, hit)
    damage = max(0, total(terms))
    hurt = table.put(injuries.at_health(sheet, sheet.health - damage))
    table.step(
        sheet.ref,
        terms,
        f"{pierced}Health {sheet.health} → {hurt.health}" if damage else "no harm",
        about=sheet.id,
    )
    if damage and table.settings.damage_stresses:
        stress.gain(table, sheet.id, 1, "for being hurt")
    if isinstance(sheet, Person) and sheet.health and not hurt.health:
        injuries.fall(table, sheet.id)
    return damage


def report(
    table: Game, notes: Mapping[Id, list[stun.Note]], wounds: Mapping[Id, int], *, named: bool
) -> None:
    """The players are told who is hurt, but the numbers only for their own."""
    # A crowd's damage would not fit on the headline, and the working has a line for each.
    crowd = len(wounds) > _MOST_NAMED
    if crowd:
        table.outcome(f"{sum(map(bool, wounds.values()))} of {len(wounds)} hurt")
    for who, noted in notes.items():
        rest = [note.text for note in noted]
        exact, vague = [], []
        if who in wounds:
            exact.append(f"{wounds[who] or 'no'} damage")
            vague.append("hurt" if wounds[who] else "unhurt")
        vague += filter(None, (note.text if note.vague is None else note.vague for note in noted))
        text = ", ".join(rest if crowd else exact + rest)
        told = ", ".join(exact + rest if table.get(who).player else vague)
        if named:
            text, told = text and f"{ref(who)} ({text})", told and f"{ref(who)} ({told})"
        table.outcome(text, told=told)


def inflict(table: Game, hits: Sequence[Hit], *, named: bool = False) -> Outcome:
    """At most one hit for each target. Their rolls come in lists, within the current log entry."""
    notes: dict[Id, list[stun.Note]] = {hit.target: [] for hit in hits}
    wounds, stuns, critical, felled = {}, {}, [], False
    for hit in hits:
        who, before = hit.target, table.get(hit.target)
        if before.left_to_player:
            notes[who].append(
                stun.Note(f"is to take {effect_of(hit.damage + hit.extra, hit.ap, hit.stun)}", "")
            )
            continue
        if hit.damage or not hit.stun:
            wounds[who] = _wound(table, hit)
        sheet = table.get(who)
        if before.health and not sheet.health:
            notes[who].append(stun.Note("dead" if dead(sheet) else "broken"))
            felled = True
        if hit.stun and not dead(sheet):
            stuns[who] = hit.stun
        if wounds.get(who) and not sheet.health and not dead(sheet):
            critical.append(who)
    for who, fate in stun.resist(table, stuns).items():
        notes[who] += fate
    for who, injury in injuries.roll_criticals(table, critical).items():
        notes[who].append(stun.Note(injury))
    report(table, notes, wounds, named=named)
    for hit in hits:
        if wounds.get(hit.target) and not hit.fiery:
            _splash(table, hit.target, wounds[hit.target])
    return Outcome(bool(hits), sum(wounds.values()), felled)


def through(table: Game, hit: Hit, barrier: Cover | None) -> Outcome:
    """Full cover adds its armour, and stops altogether an attack whose base damage is lower."""
    if barrier is None or not barrier.protection:
        return inflict(table, [hit])
    if barrier.protection <= hit.damage:
        return inflict(table, [replace(hit, armour=(*hit.armour, Term(barrier.name, barrier.protection)))])
    table.step(
        barrier.name, text=f"its armour of {barrier.protection} is above the base damage of {hit.damage}"
    )
    table.announce("stopped by cover")
    return Outcome(hit=True)


def _bleeds_acid(sheet: Fighter) -> int:
    return sheet.acid if isinstance(sheet, Creature) else 0


def _splash(table: Game, who: Id, damage: int) -> None:
    """One roll against all who are Adjacent. Those with acid for blood are proof against it."""
    acid = _bleeds_acid(table.get(who))
    victims = [c for c in ranges.adjacent_to(table, who) if not _bleeds_acid(table.get(c))] if acid else []
    if not victims:
        return
    terms = (Term("Acid splash", acid), Term("damage taken", damage))
    thrown = checks.attempt(table, checks.Pool(who, "acid splash", terms, "damage"), "Acid")
    text = f"acid {'splashes' if thrown.sixes else 'misses'} {listed(map(ref, victims))}"
    table.announce(text)
    if thrown.sixes:
        row = table.chart("acid").rows[0]
        harm, ap = max(0, row.whole("Damage")), max(0, row.whole("AP"))
        inflict(table, [Hit(c, harm, ap, extra=thrown.sixes - 1, why="Acid") for c in victims], named=True)
