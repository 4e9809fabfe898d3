"""Gear in a GM's words, for the library and the editor."""

from collections.abc import Mapping

from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.model.gear import ARMS, LEGS, LOCATIONS, Armour, Implant, Location, Weapon


def _weapon(weapon: Weapon) -> list[str]:
    harm = weapon.harm if weapon.harm != "0" else ""
    parts = [f"{harm} {weapon.damage_type}" if weapon.use == "melee" else harm, weapon.payload]
    if weapon.special != "none" and weapon.special.casefold() not in weapon.name.casefold():
        parts.append(weapon.special)
    if weapon.blast:
        parts.append(f"{weapon.blast:g} m blast")
    if weapon.use == "ranged":
        rounds = count(weapon.capacity, "round") if weapon.capacity else ""
        parts += [f"ROF {weapon.rof}", rounds, f"range {weapon.range:g} m"]
    return [
        *parts,
        f"WA {weapon.accuracy:+}" if weapon.accuracy else "",
        f"{weapon.skill} skill",
        weapon.note,
    ]


def _covering(sp: Mapping[Location, int]) -> list[str]:
    parts = []
    for points in sorted(set(sp.values()) - {0}, reverse=True):
        places = [at for at in LOCATIONS if sp.get(at) == points]
        words = [str(at) for at in places]
        for pair, both in ((ARMS, "arms"), (LEGS, "legs")):
            if set(pair) <= set(places):
                words = [*(word for word in words if word not in pair), both]
        parts.append(
            f"SP {points} " + ("all over" if len(places) == len(LOCATIONS) else f"on {listed(words)}")
        )
    return parts


def describe(piece: Weapon | Armour | Implant) -> str:
    if isinstance(piece, Weapon):
        parts = _weapon(piece)
    elif isinstance(piece, Armour):
        parts = [*_covering(piece.sp), "hard" if piece.hard else "soft", f"EV {piece.ev}" if piece.ev else ""]
        parts.append("keeps air in" if piece.spacesuit else "")
    else:
        parts = [*(f"{name} {by:+}" for name, by in piece.bonuses.items()), *_covering(piece.sp)]
        parts += [f"replaces the {piece.limb}, SDP {piece.sdp}" if piece.limb else ""]
        parts += [f"proof against {hazard}" for hazard in piece.guards]
    return ", ".join(filter(None, parts))
