"""Every way to do harm, against every kind of protection, with every kind of ammunition."""

from functools import cache
from itertools import product
from typing import NamedTuple, get_args

import pytest

from tests.fight import Fight
from tests.rules.ways_to_harm import UNKNOWN_VERB
from tracker.control.commands import parser
from tracker.core.dice import expression
from tracker.core.dice.questions import Rolled
from tracker.core.engine.table import Table
from tracker.core.state.board import Cover
from tracker.rules.cinematic.mechanics.attack import Attack
from tracker.rules.cinematic.mechanics.payloads import PAYLOADS
from tracker.rules.cinematic.model.gear import LOCATIONS, Ammunition
from tracker.rules.cinematic.ruleset import RULES

COVER, SHIELD, VEHICLE, SOFT, HARD = "cover", "shield", "vehicle", "soft", "hard"
BARRIERS, ARMOUR = {COVER, SHIELD}, {SOFT, HARD}
EVERYTHING = BARRIERS | ARMOUR | {VEHICLE}
GUN = {"damage": "4d6", "rof": 10, "capacity": 99, "loaded": 99}
SHOTGUN, GRENADE = GUN | {"special": "shotgun"}, {"use": "thrown", "damage": "4d6", "blast": 1}
CLUB = {"use": "melee", "skill": "Melee", "damage": "4d6", "damage_type": "blunt"}
LAUNCHER = GUN | {"blast": 12}


class Way(NamedTuple):
    """Ann stands 2 m from Tom. `passes` has the layers that the rules let it go round."""

    lines: str
    weapon: dict = GUN
    passes: set = set()
    loads: str = ""


WAYS = {
    "auto": Way("Ann auto Tom rounds=2", loads="rounds"),
    "both": Way("Ann both Tom", loads="rounds"),
    "spray": Way("Ann spray Tom rounds=4", loads="rounds"),
    "shells": Way("Ann shells Tom rounds=2", SHOTGUN, loads="rounds"),
    "open choke": Way("Ann open choke Tom", SHOTGUN, loads="rounds"),
    "suppress": Way("Ann suppress 9,10", loads="rounds"),
    "graze": Way("Ann graze 9,10", loads="rounds"),
    "cross": Way("Ann suppress 1,1; Tom cross Ann", loads="rounds"),
    "corridor": Way("Ann corridor 1,1; Tom cross Ann", loads="rounds"),
    "flame": Way("Ann flame 3,9 3,11", GUN | {"special": "flamethrower", "damage_type": "fire"}),
    "throw": Way("Ann throw Tom", GRENADE, loads="warheads"),
    "indirect": Way("Ann indirect Tom", LAUNCHER | {"special": "mortar"}),
    "bomb": Way("Ann bomb Tom height=10", LAUNCHER | {"special": "bomb"}, loads="bombs"),
    "blast": Way("blast 3,10 4d6"),
    "takes": Way("Tom takes 4d6 cover=yes"),
    "crash": Way("Truck crash Tom speed=20"),
    "sideswipe": Way("Truck sideswipe Tom speed=20"),
    "disarm": Way("Ann disarm Tom", CLUB, BARRIERS | ARMOUR),
    "throw down": Way("Ann throw down Tom", passes=BARRIERS | ARMOUR),
    **{
        verb: Way(f"Ann {verb} Tom", passes=BARRIERS | ARMOUR)
        for verb in ("sweep", "grapple", "hold", "choke")
    },
    "explosion": Way("explosion 3,11 TNT 1", passes=BARRIERS | ARMOUR),
    "plant": Way("Ann plant TNT 1 at=3,11; detonate", passes=BARRIERS | ARMOUR),
    "detonate": Way("Ann plant Plastique 1 at=3,11; detonate radio", passes=BARRIERS | ARMOUR),
    "fire": Way("fire 4 inside=Tom; start; next; next", passes=BARRIERS),
    "gas": Way("gas nausea inside=Tom", passes=BARRIERS | ARMOUR),
    "emp": Way("emp 3,10", passes=EVERYTHING),
    "dosed": Way("Tom dosed biotoxin", passes=EVERYTHING),
    "falls": Way("Tom falls 30", passes=BARRIERS | {VEHICLE}),
}
HARMLESS = {
    *("aim", "reload", "declare", "active dodge", "roll", "parry", "dodge"),
    *("save", "stun save", "death save", "heals", "stabilise", "cease fire", "put out"),
    *("draw", "unjam", "pick up", "wake", "switch", "luck", "escape"),
    *("shield", "let go", "stand", "crowd", "push through", "improvise", "cool"),
    *("steady", "rally", "run", "terrain", "climb", "notice", "errand"),
    *("chase", "declare moves", "end chase", "drive", "board", "leave", "manoeuvre"),
    *("corner", "brace", "stop tumbling", "zero gee shock", "space sickness", "surroundings", "breach"),
    *("patch", "air", "treat", "rads", "radiation sickness", "wait", "care"),
    *("new evening",),
}
"""Some of these end in a crash, a fall or want of air, but none aims a hit at anyone."""

LOADS = {
    "": {"plain": ({}, set())},
    "rounds": {
        **{kind: ({"ammunition": kind}, set()) for kind in get_args(Ammunition)},
        "armour-piercing": ({"piercing": True}, set()),
        "drugged": ({"payload": "nausea"}, set()),
        "anti-vehicle": ({"anti_vehicle": True, "damage": "4d10"}, ARMOUR),
    },
    "blows": {kind: ({"damage_type": kind}, set()) for kind in ("blunt", "edged")},
    "bombs": {
        "plain": ({}, set()),
        "anti-vehicle": ({"anti_vehicle": True, "damage": "4d10"}, ARMOUR),
        "gas": ({"payload": "nausea"}, BARRIERS | ARMOUR),
    },
}
LOADS["warheads"] = LOADS["bombs"] | {"EMP": ({"special": "EMP", "damage": "0"}, EVERYTHING)}
LOADS["guns"] = LOADS["rounds"] | {
    "taser": ({"special": "taser", "damage": "0"}, {SOFT}),
    "microwaver": ({"special": "microwaver", "damage_type": "beam"}, ARMOUR),
    "flame": ({"special": "flamethrower", "damage_type": "fire"}, set()),
}
RAMS = ("crash", "sideswipe")
PROOF = 5000
STOPS_ALL = {
    COVER: [{COVER: PROOF}, {COVER: PROOF, SOFT: 4}],
    SHIELD: [{SHIELD: PROOF}],
    VEHICLE: [{"ground": PROOF, SOFT: 4}, {"powered armour": PROOF}, {"tracked": PROOF}],
    SOFT: [{SOFT: PROOF}],
    HARD: [{HARD: PROOF}],
}
MORE_AND_MORE = [
    [{}, {SOFT: 6}, {SOFT: 6, HARD: 2}, {SOFT: 6, HARD: 2, COVER: 3}],
    [{}, {COVER: 3}, {COVER: 12}],
    [{}, {SHIELD: 0}, {SHIELD: 8}],
    [{}, {"ground": 3}, {"ground": 3, HARD: 6}, {"ground": 12, HARD: 6}],
    [{}, {"powered armour": 3}],
]


def way_of(kind):
    """An attack on one target joins the grid by itself."""
    if kind.verb in WAYS or not issubclass(kind, Attack):
        return WAYS.get(kind.verb)
    if kind.use == "melee":
        return Way(f"Ann {kind.verb} Tom", CLUB, loads="blows")
    return Way(f"Ann {kind.verb} Tom", loads="guns")


HARMFUL = {
    verb: way for verb, kind in RULES.actions.items() if verb not in HARMLESS and (way := way_of(kind))
}
CASES = [(verb, load) for verb, way in HARMFUL.items() for load in LOADS[way.loads]]


class LoadedDice(Table):
    """The same result for each kind of roll, however many rolls come before it. Tom is unlucky."""

    pips, saves = 4, False

    def face(self, roll):
        if roll.purpose == "location":
            return next(face for face in (3, 5, 7) if face not in roll.reroll)
        if roll.kind == "save":
            return 1 if self.saves or "death" in roll.purpose or "BODY" in roll.purpose else 10
        if roll.explodes:
            return 30 if roll.who and self.get(roll.who).name == "Ann" else 2
        return self.pips

    def roll_all(self, rolls):
        results = []
        for roll in rolls:
            dice = expression.parse(roll.dice)
            faces = (self.face(roll),) * len(dice.sides)
            results.append(Rolled(roll, faces, dice.value(faces)))
        return results

    def named(self, name):
        return next(c for c in self.everyone() if c.name == name)

    def do(self, lines):
        for line in lines.split("; "):
            parser.parse(self, line).run(self)


@cache
def street():
    fight = Fight()
    fight.add("Ann", stats={"BODY": 10}, skills={"Demolitions": 9})
    fight.add("Tom", stats={"COOL": 15}, cyberware=[{"name": "Radio"}])
    fight.add("Body", conditions=[{"name": "Dead"}])
    fight.add("Truck", "vehicle")
    fight.add("Ride", "vehicle", sdp=9000, sealed=True)
    fight.do("zones 1x1 across=60", "Ann place 1,10", "Tom place 3,10", "Truck place 1,40")
    return fight.controller.campaign


def layer(name, sp):
    return {"name": name, "sp": dict.fromkeys(LOCATIONS, sp), "hard": name == HARD}


def protect(table, protection):
    tom, ride = table.named("Tom").id, table.named("Ride").id
    table.update(tom, armour=[layer(kind, protection[kind]) for kind in (SOFT, HARD) if kind in protection])
    if COVER in protection:
        wall = Cover(id="wall", at=(2, 10), level="full", protection=protection[COVER])
        table.update_board(covers={wall.id: wall})
        table.update(tom, cover=wall.id)
    if SHIELD in protection:
        table.update(table.named("Body").id, armour=[layer(SOFT, protection[SHIELD])])
        table.do("Tom shield Body")
    for craft in protection.keys() - EVERYTHING:
        table.update(ride, craft=craft, sp=protection[craft], large=craft == "tracked", at=(3, 10))
        table.update(tom, aboard=ride, at=None)


def harm(verb, load, protection):
    """Tom's wounds, stun damage, states and lost SP afterwards."""
    way, table = HARMFUL[verb], LoadedDice(RULES, street())
    weapon = way.weapon | LOADS[way.loads][load][0]
    table.update(table.named("Ann").id, weapons=[weapon | {"name": "Left"}, weapon | {"name": "Right"}])
    protect(table, protection)
    # A vehicle is rammed in place of whoever is inside it.
    rammed = verb in RAMS and table.named("Tom").aboard
    table.do(way.lines.replace("Tom", "Ride") if rammed else way.lines)
    tom = table.named("Tom")
    states = {condition.name for condition in tom.conditions} | {w.fault for w in tom.weapons} - {"none"}
    return tom.wounds, tom.concussion, states, sum(tom.ablation.values())


@cache
def in_the_open(verb, load):
    return harm(verb, load, {})


def test_every_action_is_in_the_grid_or_known_to_aim_no_hit():
    own = {verb for verb, kind in RULES.actions.items() if kind.__module__.startswith("tracker.rules")}
    assert own - HARMFUL.keys() == HARMLESS, UNKNOWN_VERB
    assert WAYS.keys() <= HARMFUL.keys()
    assert {verb for verb in HARMLESS if RULES.actions[verb].attack} == {"escape"}


@pytest.mark.parametrize(("verb", "load"), CASES)
def test_what_a_layer_stops_does_nothing_beyond_it(verb, load):
    assert any(in_the_open(verb, load))
    passes = HARMFUL[verb].passes | LOADS[HARMFUL[verb].loads][load][1]
    for kind, protections in STOPS_ALL.items():
        for protection in protections:
            assert any(harm(verb, load, protection)) == (kind in passes), protection


@pytest.mark.parametrize(("verb", "load"), CASES)
def test_more_protection_never_hurts(verb, load):
    for ladder in MORE_AND_MORE:
        results = [
            harm(verb, load, protection) if protection else in_the_open(verb, load) for protection in ladder
        ]
        for less, more, protection in zip(results, results[1:], ladder[1:], strict=False):
            if "Dead" not in less[2]:
                assert more[0] <= less[0] and more[1] <= less[1] and more[2] <= less[2], protection


@pytest.mark.parametrize("verb", [verb for verb in HARMFUL if verb not in RAMS])
def test_a_cycle_is_no_protection(verb):
    load = next(iter(LOADS[HARMFUL[verb].loads]))
    assert harm(verb, load, {"cycle": PROOF}) == in_the_open(verb, load)


DOSES = [f"Tom dosed {payload.value}" for payload in PAYLOADS if payload.value != "smoke"]
DOSES += ["gas sleep inside=Tom", "emp 3,10", "explosion 3,12 TNT 1"]


@pytest.mark.parametrize("first", DOSES)
def test_a_further_dose_never_helps(first):
    for second, saves_first, saves_second in product(DOSES, (True, False), (True, False)):
        table = LoadedDice(RULES, street())
        table.pips, table.saves = 2, saves_first
        table.do(first)
        before = table.named("Tom")
        table.pips, table.saves = 1, saves_second
        table.do(second)
        after = table.named("Tom")
        assert before.wounds or before.conditions
        assert after.wounds >= before.wounds
        for old in () if after.has("Dead") else before.conditions:
            new = after.condition(old.name)
            assert new.until == old.until or new.until.tick > old.until.tick, second
            assert new.tick >= old.tick and all(new.modifiers[key] <= by for key, by in old.modifiers.items())
