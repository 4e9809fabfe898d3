"""Every hit passes the same layers: cover, a hull, a seal, armour, Health. Then stun, injury, acid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from tracker.core.engine.display import Outcome
from tracker.core.state.board import Cover
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed, written_sum
from tracker.rules.zones.mechanics import areas, checks, components, hulls, injuries, ranges, stress, stun
from tracker.rules.zones.mechanics.stun import Note
from tracker.rules.zones.model.combatant import Creature, Fighter, Person, Vehicle
from tracker.rules.zones.model.conditions import dead
from tracker.rules.zones.model.gear import effect_of
from tracker.rules.zones.model.table import Game

_MOST_NAMED = 2


@dataclass(frozen=True)
class Hit:
    target: Id
    damage: int
    ap: int = 0
    stun: int = 0
    _: KW_ONLY
    extra: int = 0
    """Successes after the first."""
    fiery: bool = False
    breathed: bool = False
    """Gas: a seal stops it, and AR does nothing."""
    weak_spot: bool = False
    within: bool = False
    """It starts inside any vehicle that the target is in, so the hull does not stop it."""
    barrier: Cover | None = None
    """The full cover that it must go through first."""
    working: tuple[Term, ...] = ()
    """How the log sums `damage`, if it is not simply a weapon's."""

    @property
    def barrier_ar(self) -> int:
        return self.barrier.protection if self.barrier else 0

    @property
    def past_cover(self) -> int:
        """The damage that comes out on the target's side of the barrier."""
        return max(0, self.damage + self.extra - max(0, self.barrier_ar - self.ap))

    @property
    def stopped_by_cover(self) -> bool:
        """A barrier stops a hit whose base damage is below its AR, and one whose damage it soaks up."""
        return self.barrier_ar > self.damage or (self.barrier_ar > 0 and not self.past_cover)


def armour_against(sheet: Fighter, fiery: bool) -> Term:
    if fiery and isinstance(sheet, Creature) and sheet.fire_ar is not None:
        return Term("AR against fire", sheet.fire_ar)
    return Term("AR", sheet.ar)


def _working(sheet: Fighter, hit: Hit) -> tuple[list[Term], str]:
    """The sum, and a word on any armour that the AP cancels."""
    terms = list(hit.working or [Term("Damage", hit.damage)])
    if hit.extra:
        terms.append(Term("extra successes", hit.extra))
    armour = [armour_against(sheet, hit.fiery)]
    if hit.weak_spot and armour[0].value:
        armour.append(Term("weak spot", -1))
    if hit.barrier and hit.barrier_ar:
        armour.append(Term(hit.barrier.name, hit.barrier_ar))
    if hit.ap:
        armour.append(Term("AP", -hit.ap))
    sums = written_sum(armour)
    if total(armour) > 0:
        return [*terms, Term(f"armour ({sums})", -total(armour))], ""
    return terms, f"{sums} leaves no armour; " if any(term.value > 0 for term in armour) else ""


def _wound(table: Game, hit: Hit) -> int:
    sheet = table.get(hit.target)
    terms, pierced = _working(sheet, hit)
    damage = max(0, total(terms))
    hurt = table.put(injuries.at_health(sheet, sheet.health - damage))
    text = f"{pierced}{sheet.track} {sheet.health} → {hurt.health}" if damage else "no harm"
    if damage > sheet.health:
        text += ", which is as low as it goes"
    table.step(sheet.ref, terms, text, about=sheet.id)
    if damage and table.settings.damage_stresses:
        stress.gain(table, sheet.id, 1, "for being hurt")
    if isinstance(sheet, Person) and sheet.health and not hurt.health:
        injuries.fall(table, sheet.id)
    return damage


def report(table: Game, notes: Mapping[Id, list[Note]], wounds: Mapping[Id, int], *, named: bool) -> None:
    """Finishes the headline. The players are told who is hurt, but the numbers only for their own."""
    if len(notes) > _MOST_NAMED:
        _report_crowd(table, notes, wounds)
        return
    for who, noted in notes.items():
        exact, vague = [], []
        if who in wounds:
            exact.append(f"{wounds[who] or 'no'} damage")
            harmed = "damaged" if isinstance(table.get(who), Vehicle) else "hurt"
            vague.append(harmed if wounds[who] else f"un{harmed}")
        exact += [note.text for note in noted]
        vague += filter(None, (note.text if note.vague is None else note.vague for note in noted))
        text, told = ", ".join(exact), ", ".join(exact if table.get(who).player else vague)
        if named:
            text, told = text and f"{ref(who)} ({text})", told and f"{ref(who)} ({told})"
        table.outcome(text, told=told)


def _report_crowd(table: Game, notes: Mapping[Id, list[Note]], wounds: Mapping[Id, int]) -> None:
    """Count many victims in the headline, to keep it to one line. The working has the rest."""

    def counted(whose: Sequence[Id]) -> str:
        tally = Counter("hurt" for who in whose if wounds.get(who))
        tally.update(note.tally for who in whose for note in notes[who] if note.tally)
        players = listed(ref(who) for who in whose if table.get(who).player)
        caught = f"{len(whose)} caught, {players} among them" if players else f"{len(whose)} caught"
        return ", ".join([caught, *(f"{number} {word}" for word, number in tally.items())])

    seen = [who for who in notes if not table.get(who).hidden]
    table.outcome(counted(list(notes)), told=counted(seen) if seen else "")
    for who, noted in notes.items():
        if noted:
            table.step(ref(who), text=", ".join(note.text for note in noted), about=who)


def inflict(table: Game, hits: Sequence[Hit], *, named: bool = False) -> Outcome:
    """Deal the hits, at most one for each target. Rolls come in lists, within the current log entry."""
    notes: dict[Id, list[Note]] = {hit.target: [] for hit in hits}
    wounds, stuns, critical, felled = {}, [], [], False
    # Settled first, so that a hull which this attack wrecks still stops it.
    shielded = {hit.target for hit in hits if not hit.within and hulls.shield(table, hit.target)}
    jolts = []
    for hit in hits:
        who, before = hit.target, table.get(hit.target)
        if who in shielded:
            notes[who].append(Note("shielded by the hull"))
            continue
        if note := _stopped(table, hit) or _left_to_player(table, hit):
            notes[who].append(note)
            continue
        if hit.damage or not hit.stun or isinstance(before, Vehicle):
            wounds[who] = _wound(table, hit)
        sheet = table.get(who)
        if before.health and not sheet.health:
            fate = table.rules.sheets.out(sheet).lower() or "broken"
            notes[who].append(Note(fate, tally=fate))
            felled = True
        if isinstance(sheet, Vehicle):
            if before.health and 2 * wounds.get(who, 0) >= sheet.hull:
                struck = components.roll(table, who)
                notes[who].append(Note(struck.words))
                if struck.victim:
                    jolts.append(Hit(struck.victim, struck.damage, within=True))
            continue
        if hit.stun and not dead(sheet):
            stuns.append((stun.pool(table, who, hit.stun, armoured=not hit.breathed), hit.stun))
        if wounds.get(who) and not sheet.health and not dead(sheet):
            critical.append(who)
    for who, fates in stun.resist(table, stuns).items():
        notes[who] += fates
    for who, note in injuries.roll_criticals(table, critical).items():
        notes[who].append(note)
    report(table, notes, wounds, named=named)
    for hit in hits:
        if wounds.get(hit.target) and not hit.fiery:
            _splash(table, hit.target, wounds[hit.target])
    for jolt in jolts:
        table.begin(f"The hit reaches {ref(jolt.target)}")
        inflict(table, [jolt])
    return Outcome(bool(hits), sum(wounds.values()), felled)


def _stopped(table: Game, hit: Hit) -> Note | None:
    """What keeps the whole hit from its target, if anything does."""
    if hit.barrier and hit.stopped_by_cover:
        why = (
            f"is above the base damage of {hit.damage}"
            if hit.barrier_ar > hit.damage
            else "soaks up all the damage"
        )
        table.step(hit.barrier.name, text=f"its armour of {hit.barrier_ar} {why}")
        return Note("stopped by cover")
    sheet = table.get(hit.target)
    if hit.breathed and (isinstance(sheet, Vehicle) or sheet.sealed):
        return Note("proof against it", "not stunned")
    return None


def _left_to_player(table: Game, hit: Hit) -> Note | None:
    """A player who keeps their own sheet is told what reaches their armour."""
    if not table.get(hit.target).left_to_player:
        return None
    if hit.barrier and hit.barrier_ar:
        text = f"its armour of {hit.barrier_ar} takes up AP first, and then damage"
        table.step(hit.barrier.name, text=text, about=hit.target)
    effect = effect_of(hit.past_cover, max(0, hit.ap - hit.barrier_ar), hit.stun)
    if hit.breathed:
        effect += ", without AR"
    if hit.weak_spot:
        effect += ", at 1 AR less"
    return Note(f"is to take {effect}", "", "to mark by hand")


def _bleeds_acid(sheet: Fighter) -> int:
    return sheet.acid if isinstance(sheet, Creature) else 0


def _splash(table: Game, who: Id, damage: int) -> None:
    """Acid splash: one roll against all who are Adjacent and lack acid blood, in its own entry."""
    acid = _bleeds_acid(table.get(who))
    near = areas.zones_from(table, table.position(who), around=who) if acid else {}
    victims = [c for c in near if ranges.touching(table, who, c) and not _bleeds_acid(table.get(c))]
    if not victims:
        return
    table.begin(f"Acid from {ref(who)} sprays at {listed(map(ref, victims))}")
    terms = (Term("Acid splash", acid), Term("damage taken", damage))
    thrown = checks.attempt(table, checks.Pool(who, "acid splash", terms, "damage"), "Acid")
    if not thrown.sixes:
        table.announce("miss")
        return
    row = table.chart("acid").rows[0]
    harm, ap = max(0, row.whole("Damage")), max(0, row.whole("AP"))
    hits = [Hit(c, harm, ap, extra=thrown.sixes - 1, working=(Term("Acid", harm),)) for c in victims]
    inflict(table, hits, named=len(hits) > 1)
