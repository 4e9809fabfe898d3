"""Indirect fire and bombs, which are rolled for at the end of the turn in which they land."""

import math
from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import OptionalTarget, without
from tracker.core.actions.map_tools import Where
from tracker.core.combat import gas
from tracker.core.combat.overview import in_turns
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed, signed
from tracker.rules.cinematic.explosives import grenades
from tracker.rules.cinematic.mechanics import areas, checks, ranges, stats, weapons
from tracker.rules.cinematic.mechanics.attack import begin_attack
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import DIVING, helpless
from tracker.rules.cinematic.model.scene import Mission, Shell
from tracker.rules.cinematic.model.table import Game, people, person, ride
from tracker.rules.cinematic.space import weightless

DIFFICULTY, ZEROED = 25, 10
CORRECTION, MOST_CORRECTIONS = 3, 4
SAME_AREA_METRES = 10
MORTAR_METRES, SHELL_METRES, FALL_METRES, GUIDANCE_METRES = 400, 600, 175, 100
_SKILL = "Heavy Weapons"
_BEARINGS = ("Wilderness Survival", "Urban Survival", "Indirect Fire Tactics")
_VISIBILITY = (Term("Dusk or haze", -2), Term("Darkness or smoke", -4))


def _mission(table: Game, at: Point | None, target: Id | None) -> Mission | None:
    def same(mission: Mission) -> bool:
        if at and mission.at:
            return geometry.distance(at, mission.at) <= SAME_AREA_METRES
        return at is None and mission.at is None and mission.target == target

    return next(filter(same, table.scene.missions), None)


def _swap(table: Game, old: Mission | None, new: Mission) -> None:
    """Replace a fire mission. Any other mission of the same spotter loses its spotter and corrections."""
    others = (m for m in table.scene.missions if m is not old)
    kept = [
        m.but(spotter=None, corrections=0) if new.spotter and m.spotter == new.spotter else m for m in others
    ]
    table.update_scene(missions=(*kept, new))


def _difficulty(mission: Mission | None) -> int:
    return ZEROED if mission and mission.zeroed else DIFFICULTY


def _spotting(table: Game, mission: Mission | None) -> list[Term]:
    who = mission.spotter if mission else None
    if mission is None or who is None or not table.has(who) or helpless(table.get(who)):
        return []
    spotter = person(table, who)
    half = (spotter.skill(_SKILL) + stats.stat(table, spotter, "INT")) // 2
    terms = [Term("Spotter (half)", half, key="Spotter")]
    return terms + ([Term("Corrections", CORRECTION * mission.corrections)] if mission.corrections else [])


def _stray(table: Game, roller: Id | None, at: Point | None, bearing: float, metres: int) -> Point | None:
    die = table.roll(Roll(roller, "for direction", faces_only=True)).value
    row = table.chart("scatter").at(die)
    table.step("Scatter", text=f"d10 {die} for direction")
    table.announce(f"{metres} m {row.text('Direction')}")
    return at and geometry.towards(at, bearing + row.number("Degrees"), metres)


def _land(table: Game, shell: Shell, mission: Mission | None) -> bool:
    """Whether it hit. A shell that hits still scatters."""
    weapon, roller = shell.weapon, shell.gunner if table.has(shell.gunner) else None
    table.begin(f"{ref(shell.gunner)}'s {weapon.name} {'lands' if weapon.bomb else 'shell lands'}")
    terms = (*(Term(*term) for term in shell.terms), *_spotting(table, mission))
    checked = areas.aim_at_a_place(table, roller, terms, _difficulty(mission))
    at, astray = shell.at, 0
    gun = shell.origin or (table.position(roller) if roller else None)
    bearing = geometry.bearing(gun, at) if gun and at else 0
    if not checked.passed:
        astray = max(0, -checked.margin * shell.metres * (10 if weapon.bomb else 1) // 100 - shell.guidance)
        at = _stray(table, roller, at, bearing, astray) if astray else at
    elif not weapon.bomb:
        point, direction, astray = gas.scatter(table, roller, at or (0, 0), bearing)
        table.announce(f"on target, {astray} m {direction}")
        at = at and point
    grenades.go_off(table, roller, weapon, at, shell.target, astray)
    return checked.passed


def land_those_due(table: Game) -> None:
    """Land the shells that are due. The spotter's corrections count only from the next turn."""
    if not table.scene.shells:
        return
    now = max(1, table.clock.tick)
    due = [shell for shell in table.scene.shells if shell.due <= now]
    table.update_scene(shells=[shell for shell in table.scene.shells if shell.due > now])
    fired = [(shell, None if shell.weapon.bomb else _mission(table, shell.at, shell.target)) for shell in due]
    hits = [mission for shell, mission in fired if _land(table, shell, mission)]
    for mission in table.scene.missions:
        if any(mission is used for _, used in fired):
            corrections = min(MOST_CORRECTIONS, mission.corrections + bool(_spotting(table, mission)))
            learnt = mission.but(corrections=corrections, zeroed=mission.zeroed or mission in hits)
            table.update_scene(missions=[learnt if m is mission else m for m in table.scene.missions])


class Lob(Rolling):
    words = ("target", "at")
    group = "Explosives and artillery"
    target: OptionalTarget = None
    at: Where = None
    weapon: WeaponChoice = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), target=table.board.mapped, at=not table.board.mapped)

    def centre(self, table: Game) -> Point | None:
        return self.at or (table.position(self.target) if self.target else None)

    def shell(self, table: Game, held: Wielded, metres: int, turns: int, terms: list[Term]) -> Shell:
        if self.centre(table) is None and self.target is None:
            raise Refusal("Pick a spot on the map, or a target, for it to land by.")
        return Shell(
            gunner=held.user,
            weapon=weapons.as_fired(table, held),
            origin=table.position(self.who),
            at=self.centre(table),
            target=self.target,
            metres=metres,
            due=max(1, table.clock.tick) + max(1, turns) - 1,
            terms=self.adjusted(terms),
        )

    def shown_as(self, table: Game, shell: Shell, terms: list[Term], mission: Mission | None) -> Preview:
        needs, when = _difficulty(mission), shell.due - max(1, table.clock.tick)
        # The spotter's share is settled as the shell lands, so it is named here and cannot be switched off.
        spotting = _spotting(table, mission)
        helped = f"with {listed(f'{name} {signed(by)}' for name, by in spotting)} " if spotting else ""
        summary = (
            f"{helped}= {total((*shell.terms, *spotting))} against {needs}; lands {in_turns(table, when)}"
        )
        marks = areas.blast_preview(table, shell.at, areas.radius_of(shell.weapon)).marks
        return Preview(tuple(terms), _VISIBILITY, summary, marks)

    def launch(self, table: Game, held: Wielded, shell: Shell, doing: str) -> None:
        weapons.spend_rounds(table, held, 1)
        table.begin(
            f"{ref(self.who)} {doing} their {held.weapon.name} {grenades.goal(table, self.target, shell.at)}"
        )
        if not table.clock.started:
            shell = shell.but(due=0)
        table.outcome(f"it lands {in_turns(table, shell.due - table.clock.tick)}")
        table.update_scene(shells=(*table.scene.shells, shell))
        if not table.clock.started:
            land_those_due(table)


def _spotters(table: Game, values: Values) -> list[Option]:
    side = table.get(values["who"]).side
    return [
        Option(c.id, c.name)
        for c in sorted(people(table), key=lambda c: c.side != side)
        if not table.out(c.id)
    ]


class IndirectFire(Lob):
    verb = "indirect"
    title = "Indirect fire"
    help = "A spotter walks the shells in, by 3 a turn. After a hit, the rest need only 10."
    spotter: Annotated[Id | None, Pick(_spotters), Field(title="Spotter")] = None
    range: Annotated[int | None, Unit(), Field(title="Range", ge=1, le=1_000_000)] = None
    lost: Annotated[
        bool,
        Rare(),
        Field(title="Spotter has only a map", description="They first need a Survival roll of 15."),
    ] = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.use == "ranged" and weapons.suits(weapon, "area")

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        last = table.scene.missions[-1] if table.scene.missions else Mission()
        known = {"spotter": last.spotter, "target": last.target}
        suggested: dict[str, Any] = {name: who for name, who in known.items() if table.has(who)}
        return suggested | ({"at": last.at} if last.at else {})

    def _aimed(self, table: Game) -> tuple[Wielded, Shell, list[Term], Mission]:
        held = weapons.wield(table, self.who, self.weapon, "area")
        here = table.position(self.who)
        there = self.centre(table)
        metres = self.range or round(
            geometry.distance(here, there) if here and there else held.weapon.range / 2
        )
        gunner = table.get(held.user)
        half = gunner.skill(_SKILL) // 2 if isinstance(gunner, Person) else gunner.crew_skill // 4
        terms = [Term("Gunner (half)", half, key="Gunner")]
        speed = SHELL_METRES if held.weapon.special == "artillery" else MORTAR_METRES
        shell = self.shell(table, held, metres, math.ceil(metres / speed), terms)
        mission = _mission(table, shell.at, shell.target) or Mission(at=shell.at, target=shell.target)
        if self.spotter and self.spotter != mission.spotter:
            mission = mission.but(spotter=person(table, self.spotter).id, corrections=0)
        return held, shell, terms, mission

    def preview(self, table: Game) -> Preview:
        return self.shown_as(table, *self._aimed(table)[1:])

    def run(self, table: Game) -> None:
        held, shell, _, mission = self._aimed(table)
        if not (mission.zeroed or _spotting(table, mission)):
            table.warn("Indirect fire needs a spotter until a shell has hit.")
        ranges.warn_if_beyond(table, held, shell.metres)
        if not begin_attack(table, held, 1, self.off):
            return
        old = _mission(table, shell.at, shell.target)
        if self.lost and mission.spotter and (old is None or old.spotter != mission.spotter):
            table.begin(f"{ref(mission.spotter)} works out where they are")
            skill = max(_BEARINGS, key=person(table, mission.spotter).skill)
            terms = checks.skill_terms(table, mission.spotter, "INT", skill)
            if not checks.check(table, mission.spotter, "Bearings", terms, 15).passed:
                table.announce("lost, so the gun holds its fire")
                return
        _swap(table, old, mission)
        self.launch(table, held, shell, "fires")
        weightless.recoil(table, held, self.target, volley=False)


def falling_turns(height: int, dive_pace: int) -> int:
    """The turns that a bomb falls for. It starts at the dive's speed, which halves each turn."""
    turns, pace = 0, max(FALL_METRES, dive_pace)
    while height > 0:
        turns, height, pace = turns + 1, height - pace, max(FALL_METRES, pace // 2)
    return turns


class DropBomb(Lob):
    verb = "bomb"
    aliases = ("bombs",)
    title = "Drop a bomb"
    help = "Against 25. A miss grows with the height; a dive speeds the bomb and steadies the aim."
    height: Annotated[int | None, Unit(), Field(title="From a height of", ge=1, le=100_000)] = None
    dive: Annotated[int | None, Unit("turns"), Field(title="After diving for", ge=0, le=99)] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.bomb

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        craft = ride(table, values["who"])
        if craft is None:
            return {"height": None, "dive": 0}
        diving = craft.condition(DIVING)
        return {"height": craft.altitude or None, "dive": diving.level if diving else 0}

    def _aimed(self, table: Game) -> tuple[Wielded, Shell, list[Term]]:
        held, craft = weapons.wield(table, self.who, self.weapon, "bomb"), ride(table, self.who)
        usual = self.suggest(table, {"who": self.who})
        height, dive = self.height or usual["height"], usual["dive"] if self.dive is None else self.dive
        if not height:
            raise Refusal("Say what height the bomb is dropped from.")
        terms = weapons.attack_terms(table, held) + ([Term("Dive", min(3, dive - 1))] if dive > 1 else [])
        turns = falling_turns(height, craft.pace if craft and dive else 0)
        guidance = GUIDANCE_METRES * turns if held.weapon.special == "guided bomb" else 0
        return held, self.shell(table, held, height, turns, terms).but(guidance=guidance), terms

    def preview(self, table: Game) -> Preview:
        return self.shown_as(table, *self._aimed(table)[1:], None)

    def run(self, table: Game) -> None:
        held, shell, _ = self._aimed(table)
        if begin_attack(table, held, 1, self.off):
            self.launch(table, held, shell, "drops")


ACTIONS = (IndirectFire, DropBomb)
