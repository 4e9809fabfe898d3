"""The outcome that ends an attack's headline. It stays short, and the working has the rest."""

from tracker.core.engine.display import Outcome
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.mechanics import stats
from tracker.rules.cinematic.mechanics.hits import Tallies, Tally
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.gear import UNSIDED
from tracker.rules.cinematic.model.table import Game
from tracker.rules.cinematic.model.vehicle import Vehicle

_MOST_NOTES, _MOST_NAMES = 2, 3
_NO_DAMAGE = "no damage"


def names(who: list[Id]) -> str:
    """Up to three names, or else the first and a count of the others."""
    return listed(map(ref, who)) if len(who) <= _MOST_NAMES else f"{ref(who[0])} and {len(who) - 1} others"


def _limbs(tally: Tally) -> str:
    """The limbs destroyed, without left and right, so that like results can be grouped."""
    if len(tally.lost) != 1:
        return f"{len(tally.lost)} limbs destroyed" if tally.lost else ""
    return f"{UNSIDED.get(tally.lost[0], tally.lost[0])} destroyed"


def _vehicle_state(table: Game, craft: Vehicle) -> str:
    return table.out(craft.id).lower() or ("immobilised" if craft.immobile else "")


def _in_words(table: Game, who: Id, tally: Tally, *, with_notes: bool = True) -> str:
    target, notes = table.get(who), list(dict.fromkeys(tally.notes)) if with_notes else [_limbs(tally)]
    if isinstance(target, Person):
        fate = "dead" if stats.dead(target) else tally.fate
        level = "" if stats.dead(target) else stats.level_at(table, target.wounds).name
        harm = [count(tally.wounds, "wound"), level] if tally.wounds else []
    else:
        fate = _vehicle_state(table, target)
        harm = [f"{tally.wounds} SDP lost"] if tally.wounds else []
    return ", ".join(filter(None, [*harm, *notes, fate]))


def _told(table: Game, who: Id, tally: Tally) -> str:
    """The players' version of the result. It has numbers only if a player must record them."""
    target = table.get(who)
    if not isinstance(target, Person):
        return _vehicle_state(table, target) or ("damaged" if tally.wounds or tally.jolted else "")
    if target.left_to_player:
        return ", ".join(tally.notes)
    if stats.dead(target):
        return "dead"
    return ", ".join(filter(None, [_limbs(tally), tally.fate])) or ("wounded" if tally.wounds else "")


def _gist(table: Game, who: Id, tally: Tally) -> str:
    """The gravest things that happened to them."""
    target, out = table.get(who), table.out(who).lower()
    if target.left_to_player and tally.notes:
        return "hit"
    grave = [out]
    if isinstance(target, Person) and not stats.dead(target):
        mortal = tally.wounds and stats.level_at(table, target.wounds).death is not None
        grave = ["Mortal" if mortal else "", _limbs(tally), out or tally.fate]
    return ", ".join(filter(None, grave)) or _told(table, who, tally) or next(iter(tally.notes), "unhurt")


def _report_one(table: Game, who: Id, tally: Tally, named: bool) -> None:
    text = _in_words(table, who, tally) or _NO_DAMAGE
    if len(set(tally.notes)) > _MOST_NOTES:
        table.step(ref(who), text=text, about=who)
        text = _in_words(table, who, tally, with_notes=False) or _gist(table, who, tally)
    told = _told(table, who, tally)
    if named:
        text, told = f"{ref(who)} ({text})", told and f"{ref(who)} {told}"
    table.outcome(text, told=told)


def _report_several(table: Game, tallies: Tallies) -> None:
    alike: dict[str, list[Id]] = {}
    for who, tally in tallies.items():
        table.step(ref(who), text=_in_words(table, who, tally) or _NO_DAMAGE, about=who)
        alike.setdefault(_gist(table, who, tally), []).append(who)
        if told := _told(table, who, tally):
            table.outcome("", told=f"{ref(who)} {told}")
    for gist, who_all in alike.items():
        table.outcome(f"{names(who_all)} " + (f"({gist})" if "," in gist else gist))


def _already_dead(table: Game, who: Id) -> bool:
    before = table.campaign.encounter.combatants.get(who)
    return isinstance(before, Person) and stats.dead(before)


def _taken_out(table: Game, who: Id) -> bool:
    """Whether they are out, or have become helpless in this action."""
    before = table.campaign.encounter.combatants.get(who)
    return bool(table.out(who)) or (helpless(table.get(who)) and not (before and helpless(before)))


def report(table: Game, tallies: Tallies, about: Id | None = None) -> Outcome:
    """Log the results, naming all but the one whom the headline is `about`. Earlier dead are left out."""
    news = {who: tally for who, tally in tallies.items() if who == about or not _already_dead(table, who)}
    others = {who: tally for who, tally in (news or tallies).items() if who != about}
    if about in tallies:
        # Among others, a bare "22 SDP lost" could be anyone's.
        named = bool(others) and not isinstance(table.get(about), Person)
        _report_one(table, about, tallies[about], named=named)
    if len(others) > 1:
        _report_several(table, others)
    elif others:
        _report_one(table, *others.popitem(), named=True)
    main = [about] if about in tallies else list(tallies)
    out = any(_taken_out(table, who) for who in main)
    return Outcome(bool(tallies), sum(tallies[who].wounds for who in main), out)
