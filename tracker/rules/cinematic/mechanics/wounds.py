"""What gets through to the body: the head's doubling, BTM, lost limbs, and the wound track."""

from tracker.core.combat import conditions
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import armour, saves, stats
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, Hit, Tally, Working
from tracker.rules.cinematic.model.conditions import STABLE
from tracker.rules.cinematic.model.gear import Location
from tracker.rules.cinematic.model.table import Game, person

MOST_A_LIMB_TAKES = 8


def _wear(table: Game, hit: Hit, location: Location) -> str:
    who, sheet = hit.target, person(table, hit.target)
    sp = armour.sp_now(table, sheet, location)
    if not (sp and table.settings.staged_penetration) or hit.heavy or hit.sp_less >= NO_ARMOUR:
        return ""
    table.update(who, ablation={**sheet.ablation, location: sheet.ablation.get(location, 0) + 1})
    return f"; SP {sp} → {sp - 1}"


def record(table: Game, who: Id, wounds: int, tally: Tally, location: Location | None = None) -> None:
    """Add wounds to the track, with no armour or BTM."""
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
    tally.lost.append(location)


def _hit_cyberlimb(
    table: Game, hit: Hit, location: Location, working: Working, tally: Tally, label: str
) -> bool:
    """Damage the cyberlimb at that location. Returns False if there is none."""
    who, implants = hit.target, list(person(table, hit.target).cyberware)
    index = next((i for i, implant in enumerate(implants) if implant.limb == location), None)
    if index is None:
        return False
    limb = implants[index]
    limb = implants[index] = limb.but(damaged=min(limb.sdp, limb.damaged + working.damage))
    table.step(label, working.terms, f"off the {limb.name}'s SDP" + _wear(table, hit, location), about=who)
    table.update(who, cyberware=implants)
    tally.notes.append(f"{limb.name} " + (f"at {limb.left} SDP" if limb.left else "is useless"))
    return True


def _at_least_one(working: Working) -> str:
    """The log's words for damage that BTM has come off."""
    return "wounds" if working.damage else "wounds for 1, the least"


def to_the_body(
    table: Game, hit: Hit, location: Location, working: Working, tally: Tally, label: str
) -> None:
    """The head's doubling, then BTM; what got through the armour wounds for at least 1."""
    who, sheet = hit.target, person(table, hit.target)

    def double_at(stage: str) -> None:
        if location == "head" and table.settings.head_doubling == stage:
            working.multiply("head", 2)

    if hit.piercing:
        working.divide("armour-piercing", 2)
    working.add(hit.ammunition, armour.bonus_if_through(table, hit))
    if not hit.stun_only and _hit_cyberlimb(table, hit, location, working, tally, label):
        return
    double_at("after armour")
    working.add("BTM", -stats.btm(table, sheet))
    double_at("after BTM")
    wounds = max(1, working.damage)
    if hit.stun_only:
        table.step(
            label, working.terms, "only stuns" + ("" if working.damage else ", for 1, the least"), about=who
        )
        table.update(who, concussion=min(9999, sheet.concussion + wounds))
        tally.notes.append(f"{wounds} stun damage")
        tally.jolted = True
        return
    table.step(label, working.terms, _at_least_one(working) + _wear(table, hit, location), about=who)
    record(table, who, wounds, tally, location)
    if hit.payload:
        tally.payloads.append(hit.payload)
    if wounds > MOST_A_LIMB_TAKES:
        _maim(table, who, location, tally)


def suffer(table: Game, who: Id, wounds: int, tally: Tally) -> None:
    """Wounds that armour has no say in. A player who keeps their own sheet is told of them instead."""
    if not person(table, who).left_to_player:
        record(table, who, wounds, tally)
    else:
        tally.notes.append(f"{wounds} to record, ignoring armour")


def suffer_past_btm(table: Game, who: Id, working: Working, tally: Tally) -> str:
    """As `suffer`, with BTM taken off. Returns the log's words, or nothing if there was no damage."""
    if not working.damage:
        return ""
    working.add("BTM", -stats.btm(table, person(table, who)))
    suffer(table, who, max(1, working.damage), tally)
    return _at_least_one(working)
