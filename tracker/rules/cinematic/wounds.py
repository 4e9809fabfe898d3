"""A hit on a person: cover, armour, the head's doubling, BTM, and the wound track."""

from tracker.core import conditions
from tracker.core.model import Id
from tracker.rules.cinematic import armour, saves, stats
from tracker.rules.cinematic.game import Game, person
from tracker.rules.cinematic.gear import Location
from tracker.rules.cinematic.hits import Hit, Tally, Working, covered, through_cover
from tracker.rules.cinematic.states import STABLE

MOST_A_LIMB_TAKES = 8


def _through_armour(table: Game, hit: Hit, location: Location, working: Working) -> None:
    sheet = person(table, hit.target)
    sp = max(0, armour.sp_now(table, sheet, location) - hit.sp_less)
    if not sp or not working.damage:
        return
    hard = armour.is_hard(sheet, location)
    sp_divisor, damage_divisor = armour.divisors(table, hit.damage_type, hard)
    working.divide(f"{hit.damage_type} on {'hard' if hard else 'soft'}", damage_divisor)
    counted = sp // sp_divisor // (2 if hit.piercing else 1)
    reduced = counted != armour.sp_now(table, sheet, location)
    working.add(f"SP ({armour.sp_now(table, sheet, location)}, counts as)" if reduced else "SP", -counted)


def _wear(table: Game, who: Id, location: Location) -> str:
    sheet = person(table, who)
    sp = armour.sp_now(table, sheet, location)
    if not (sp and table.settings.staged_penetration):
        return ""
    table.update(who, ablation={**sheet.ablation, location: sheet.ablation.get(location, 0) + 1})
    return f"; SP {sp} → {sp - 1}"


def record(table: Game, who: Id, wounds: int, tally: Tally, location: Location | None = None) -> None:
    """Straight onto the wound track."""
    sheet = person(table, who)
    at = {location: min(9999, sheet.damage_at.get(location, 0) + wounds)} if location else {}
    table.update(who, wounds=min(9999, sheet.wounds + wounds), damage_at=sheet.damage_at | at)
    conditions.remove(table, who, STABLE)
    tally.wounds += wounds
    if sheet.wounds + wounds > stats.MOST_WOUNDS:
        saves.kill(table, who)


def _maim(table: Game, who: Id, location: Location, tally: Tally) -> None:
    sheet = person(table, who)
    if location == "torso" or location in sheet.lost:
        return
    if location == "head" and not stats.dead(sheet):
        if not table.agree(who, f"More than 8 to the head. Is {sheet.ref} killed?"):
            return
        saves.kill(table, who)
    table.update(who, lost=(*sheet.lost, location))
    tally.notes.append(f"{location} destroyed")


def take_hit(table: Game, hit: Hit, location: Location, working: Working, tally: Tally, label: str) -> None:
    """Armour first, then the head's doubling, then BTM; what gets through wounds for at least 1."""
    who, sheet = hit.target, person(table, hit.target)

    def double_at(stage: str) -> None:
        if location == "head" and table.settings.head_doubling == stage:
            working.add("head", working.damage)

    if location in covered(table.board.covers.get(hit.cover or "")):
        through_cover(table, hit, working)
    if sheet.left_to_player:
        tally.notes.append(f"{working.damage} to the {location}")
        table.step(label, working.terms, f"for {sheet.ref}'s player to record", about=who)
        return
    double_at("before armour")
    _through_armour(table, hit, location, working)
    if not working.damage:
        table.step(label, working.terms, "stopped", about=who)
        return
    if hit.piercing:
        working.divide("armour-piercing", 2)
    double_at("after armour")
    working.add("BTM", -stats.btm(table, sheet))
    double_at("after BTM")
    wounds = max(1, working.damage)
    text = ("wounds" if working.damage else "wounds for 1, the least") + _wear(table, who, location)
    table.step(label, working.terms, text, about=who)
    record(table, who, wounds, tally, location)
    if hit.payload:
        tally.payloads.append(hit.payload)
    if wounds > MOST_A_LIMB_TAKES:
        _maim(table, who, location, tally)
