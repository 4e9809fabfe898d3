"""Every way to do harm, with every kind of load, against every kind of protection.

Rook, or the Stalker, attacks the Raider, who has 20 Health. Every attack roll shows one 6, and no other
die shows a 1 or a 6, so a hit does its base damage and a stun is never lessened.
"""

from functools import cache
from typing import NamedTuple

import pytest

from tests.fight import Fight
from tests.rules.ways_to_harm import UNKNOWN_VERB
from tracker.core.dice.questions import Answer, Roll
from tracker.rules.zones.catalogue import ACTIONS
from tracker.rules.zones.model.gear import Signature, Weapon


class Load(NamedTuple):
    damage: int = 0
    ap: int = 0
    stun: int = 0
    fire: int = 0
    blast: int = 0
    payload: str = ""


LOADS = {
    "ball": Load(2),
    "piercing": Load(2, ap=2),
    "shock": Load(stun=2),
    "slug": Load(3, stun=1),
    "incendiary": Load(2, fire=2),
    "explosive": Load(blast=3),
    "gas": Load(stun=2, payload="sleep"),
}
BULLETS = ("ball", "piercing", "shock", "slug", "incendiary")


class Way(NamedTuple):
    lines: tuple[str, ...]
    loads: tuple[str, ...]
    use: str = "ranged"
    meets_cover: bool = False


WAYS = {
    "shoot": Way(("Rook shoot Raider",), BULLETS, meets_cover=True),
    "auto": Way(("Rook auto Raider",), BULLETS, meets_cover=True),
    "strike": Way(("Rook strike Raider",), BULLETS, "melee"),
    "throw": Way(("Rook throw Raider",), tuple(LOADS), "thrown"),
    "attack": Way(("Stalker attack Raider 1",), BULLETS[:-1], meets_cover=True),
    "ram": Way(
        ("add Survey rover", "Survey rover place A1", "Survey rover crew Rook", "Rook ram Raider"),
        ("ball",),
        meets_cover=True,
    ),
    "flame": Way(("Rook flame B1",), ("incendiary",)),
    "takes": Way(("Raider takes {damage} ap={ap} stun={stun}",), BULLETS[:-1]),
    "blast": Way(("blast Raider {blast}",), ("explosive",)),
    "gas": Way(("gas Raider {payload} {stun}",), ("gas",)),
    "fire": Way(("fire Raider {damage}", "Raider move A1", "Raider move B1"), ("piercing",)),
}
HARMLESS = {
    *(
        "aim",
        "reload",
        "roll",
        "swap",
        "panic",
        "first aid",
        "rally",
        "calm",
        "stress",
        "rest",
        "unpack",
        "supply",
    ),
    *("pick up", "take cover", "close in", "range", "help", "does", "surprise", "ambush", "name injury"),
    *("board", "leave", "drive"),
}
AFTERMATH = {"death roll", "critical", "resist stun"}
"""Rolls for a hit that has already passed the layers."""


class Protection(NamedTuple):
    ar: int = 0
    cover: int | None = None
    """The AR of full cover."""
    sealed: bool = False


PROTECTIONS = [
    Protection(),
    Protection(ar=1),
    Protection(ar=6),
    Protection(cover=1),
    Protection(cover=4),
    Protection(sealed=True),
    Protection(ar=1, cover=1),
    Protection(ar=6, cover=4, sealed=True),
]
GRID = [(verb, load) for verb, way in WAYS.items() for load in way.loads]


class Harm(NamedTuple):
    damage: int
    stunned: int
    fir: int


def play(fight, line):
    fight.begin(line)
    while fight.controller.pending:
        request = fight.controller.pending.result.request
        fight.controller.answer({key: answer_to(question) for key, question in request.items()})


def answer_to(question):
    if not isinstance(question, Roll):
        return Answer()
    faces = [3] * int(question.dice.partition("d")[0])
    if question.kind == "attack" and question.calls:
        faces[0] = 6
    return Answer(faces=tuple(faces))


def harm_in(fight):
    raider, fires = fight["Raider"], fight.table.board.fires.values()
    stun = raider.condition("Stunned")
    return Harm(raider.damage, stun.level if stun else 0, max((fire.fir for fire in fires), default=0))


@cache
def laid_out():
    fight = Fight("zones")
    fight.add("Rook", side="Crew")
    fight.add("Stalker", "creature", side="Crew")
    fight.add("Raider", max_health=20)
    fight.do("zones 2x1", "Rook place A1", "Stalker place A1", "Raider place B1")
    for name in ("Rook", "Stalker", "Raider"):
        fight.do(f"{name} dice real")
    return fight.controller.campaign


@cache
def doses(verb, load_name, protection):
    """The harm after one dose, and after a second."""
    way, load, fight = WAYS[verb], LOADS[load_name], Fight("zones")
    fight.controller.campaign = laid_out()
    fight.edit("Rook", weapons=[Weapon(name="Gun", use=way.use, ammo="3", full_auto=True, **load._asdict())])
    spit = Signature(name="Spit", reach="long", damage=load.damage, ap=load.ap, stun=load.stun)
    fight.edit("Stalker", attacks=[spit] * 6)
    fight.edit("Raider", armour=[{"name": "Suit", "ar": protection.ar, "sealed": protection.sealed}])
    if protection.cover is not None:
        fight.do("Raider take cover Inner bulkhead")
        cover = fight.table.board.covers[fight["Raider"].cover].but(protection=protection.cover)
        encounter = fight.table.encounter
        board = encounter.board.but(covers={cover.id: cover})
        fight.controller.campaign = fight.controller.campaign.with_encounter(encounter.but(board=board))
    harms = []
    for _ in range(2):
        for line in way.lines:
            play(fight, line.format(**load._asdict()))
        harms.append(harm_in(fight))
    return harms


def by_the_rules(verb, load, protection):
    if load.payload:
        return Harm(0, 0 if protection.sealed else load.stun, 0)
    if verb == "flame":
        return Harm(0, 0, load.fire)
    damage, ap = (load.blast, load.blast) if load.blast else (load.damage, load.ap)
    cover = (protection.cover or 0) if WAYS[verb].meets_cover else 0
    if cover > damage:
        return Harm(0, 0, 0)
    taken = max(0, damage - max(0, protection.ar + cover - ap))
    return Harm(taken, load.stun, damage if verb == "fire" else load.fire)


def test_every_action_is_in_the_grid_or_is_known_to_do_no_harm():
    own = {kind.verb for kind in ACTIONS if kind.attack or ".zones." in kind.__module__}
    assert own - HARMLESS - AFTERMATH == WAYS.keys() - {"fire", "gas"}, UNKNOWN_VERB
    assert not {kind.verb for kind in ACTIONS if kind.attack} - WAYS.keys()


@pytest.mark.parametrize(("verb", "load"), GRID)
def test_each_layer_stops_what_the_rules_say_and_nothing_follows_what_it_stopped(verb, load):
    for protection in PROTECTIONS:
        assert doses(verb, load, protection)[0] == by_the_rules(verb, LOADS[load], protection), protection


@pytest.mark.parametrize(("verb", "load"), GRID)
def test_more_protection_never_hurts(verb, load):
    for less in PROTECTIONS:
        for more in PROTECTIONS:
            if all((a or 0) <= (b or 0) for a, b in zip(less, more, strict=True)):
                pairs = zip(doses(verb, load, more)[0], doses(verb, load, less)[0], strict=True)
                assert all(protected <= exposed for protected, exposed in pairs), (less, more)


@pytest.mark.parametrize(("verb", "load"), GRID)
def test_a_further_dose_never_helps(verb, load):
    for protection in PROTECTIONS:
        once, twice = doses(verb, load, protection)
        assert all(after >= before for before, after in zip(once, twice, strict=True)), protection
