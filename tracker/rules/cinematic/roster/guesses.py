"""What kind of weapon a name or a type speaks of. Only whole words count."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from tracker.core.roster.cells import has_word
from tracker.rules.cinematic.model.gear import DamageType


class Kind(NamedTuple):
    words: str
    use: str
    skill: str
    damage_type: DamageType
    range: int


_BLADES = "knife|knives|sword|blade|axe|katana|machete|dagger|whip|claws?|rippers|wolvers|scratchers"
_PISTOL = Kind(r"p|pistols?|handguns?|revolvers?|autopistol", "ranged", "Handgun", "ballistic", 50)
_CLUB = Kind(r"mel|melee|club|bat|baton|\w*hammer|knuckles|crowbar", "melee", "Melee", "blunt", 1)
_THROWN = Kind(r"grenades?|molotov", "thrown", "Athletics", "ballistic", 50)
_SHOTGUN = Kind(r"sht|shg|\w*shotguns?", "ranged", "Rifle", "ballistic", 50)
_SMG = Kind(r"smgs?|sub[- ]?machine ?(guns?)?", "ranged", "Submachine Gun", "ballistic", 150)
_RIFLE = Kind(r"rif|rifles?|carbine", "ranged", "Rifle", "ballistic", 400)
_KINDS = (
    Kind(r"flame|flamer|flame-?throw(er)?", "ranged", "Heavy Weapons", "fire", 50),
    _SMG,
    Kind(
        r"hvy|launcher|rocket|missile|\w*cannon|machine ?gun|mortar",
        "ranged",
        "Heavy Weapons",
        "ballistic",
        400,
    ),
    _THROWN,
    _SHOTGUN,
    _RIFLE,
    Kind(rf"(mono|broad|long|short|switch|battle|pick)?({_BLADES})|mono$", "melee", "Melee", "edged", 1),
    _CLUB,
    Kind(r"brawling|unarmed|punch|kick|fists?", "melee", "Brawling", "blunt", 1),
    Kind(r"martial( arts?)?", "melee", "Martial Arts", "blunt", 1),
    _PISTOL,
)
_SPECIALS = {
    "shotgun": _SHOTGUN.words,
    "flamethrower": r"flame|flamer|flame-?throw(er)?",
    "taser": r"taser|tazer",
    "microwaver": r"microwaver?",
    "mono": rf"mono|mono({_BLADES})",
    "mortar": r"mortar",
}
_CODES = r"p|mel|hvy|sht|shg|rif"
"""They are types, but mean nothing in a name such as P-08."""


def _kind_of(text: str) -> Kind | None:
    return next((kind for kind in _KINDS if has_word(kind.words, text)), None)


def special_in(text: str) -> str:
    return next((special for special, words in _SPECIALS.items() if has_word(words, text)), "none")


def _gun_for(skills: Collection[str]) -> Kind:
    """For a name that says nothing: the one kind of gun that its owner is trained in, or else a pistol."""
    guns = [kind for kind in (_PISTOL, _SMG, _RIFLE) if kind.skill in skills]
    return guns[0] if len(guns) == 1 else _PISTOL


def guess_weapon(
    name: str, stated_type: str = "", use: str = "", skills: Collection[str] = ()
) -> dict[str, Any]:
    """A stated use beats a stated type, and that beats the name."""
    name = re.sub(rf"(?i)\b(?:{_CODES})\b", "", name)
    named, typed = _kind_of(name), _kind_of(re.sub(r"(?i)^heavy( weapons?)?(?=,|$)", "hvy", stated_type))
    # The name says more than the type where they agree: a knife is edged, and a grenade is thrown.
    agrees = named and typed and (named.skill == typed.skill or named is _THROWN) and typed is not _SHOTGUN
    kind = (named if agrees else typed) or named or _gun_for(skills)
    if typed and typed.damage_type == "edged":
        kind = typed
    if use and use != kind.use:
        kind = {"melee": _CLUB, "thrown": _THROWN}.get(use, _PISTOL)
    special = special_in(stated_type)
    if special == "none" and not (special_in(name) == "mono" and kind.use != "melee"):
        special = special_in(name)
    beam = kind.use == "ranged" and has_word("laser", stated_type)
    return {
        "use": kind.use,
        "skill": kind.skill,
        "damage_type": "beam" if beam else kind.damage_type,
        "range": kind.range,
        "special": special,
    }
