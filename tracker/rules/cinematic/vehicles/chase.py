"""Chases, races and dogfights: drivers declare their moves, each rolls once a turn, and the track moves."""

from collections.abc import Container
from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.actions.vehicles import vehicle_options
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import checks, collisions, driving
from tracker.rules.cinematic.mechanics.base_actions import rows_of
from tracker.rules.cinematic.mechanics.checks import Checked
from tracker.rules.cinematic.mechanics.driving import ALONGSIDE_METRES
from tracker.rules.cinematic.model.scene import Chase, Runner
from tracker.rules.cinematic.model.table import Game, ride, vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.vehicles import control
from tracker.rules.cinematic.vehicles.actions import (
    HAZARDS,
    Speed,
    at_speed,
    craft_of,
    manoeuvres,
    warn_if_too_fast,
)

ADVANTAGE = 10
"""How much better a roll must be to win the advantageous position."""


def with_runner(chase: Chase, who: Id, **changes: Any) -> Chase:
    return chase.but(runners={**chase.runners, who: chase.runners[who].but(**changes)})


def is_duel(table: Game, chase: Chase) -> bool:
    """Whether the drivers compare rolls, as dogfighters and large craft in a chase do."""
    large = any(vehicle(table, who).large for who in chase.runners)
    return chase.kind == "dogfight" or (large and chase.kind == "chase")


def difficulty(table: Game, chase: Chase, who: Id) -> int:
    """A driver's difficulty this turn. A pursuer must match the quarry's hardest manoeuvre."""
    ground = table.chart("chase ground").named(chase.ground)
    follows = chase.kind == "chase" and not (chase.runners[who].fleeing or is_duel(table, chase))
    tried = {r.manoeuvre for key, r in chase.runners.items() if key == who or (follows and r.fleeing)}
    hard = [
        row.whole("Difficulty") for row in table.chart("manoeuvres").rows if row.text("Manoeuvre") in tried
    ]
    return max(hard) + ground.whole("Added to a manoeuvre") if hard else ground.whole("Keeping going")


def rival_of(table: Game, chase: Chase, who: Id) -> Id:
    """Their rival: the one that they named, or else the nearest opponent."""
    runner, side = chase.runners[who], table.get(who).side

    def remoteness(other: Id) -> tuple[bool, bool, bool, int]:
        friend = table.get(other).side == side and chase.runners[other].fleeing == runner.fleeing
        return other != runner.rival, bool(table.out(other)), friend, abs(chase.runners[other].at - runner.at)

    return min((other for other in chase.runners if other != who), key=remoteness)


def _cover_ground(table: Game, chase: Chase, results: dict[Id, Checked]) -> Chase:
    """Move each who passed by their speed. A pursuer can only draw level."""
    for who in sorted((w for w in results if results[w].passed), key=lambda w: not chase.runners[w].fleeing):
        runner = chase.runners[who]
        at = runner.at + vehicle(table, who).pace
        quarry = [r.at for r in chase.runners.values() if r.fleeing]
        if chase.kind == "chase" and quarry and not runner.fleeing:
            at = min(at, max(runner.at, max(quarry) - ALONGSIDE_METRES))
        chase = with_runner(chase, who, at=at)
    return chase


def _duel(table: Game, chase: Chase, results: dict[Id, Checked]) -> Chase:
    """Move by compared rolls: 10 better wins the advantage and full speed; else the faster moves by half."""
    scores = {
        who: checked.margin + (0 if chase.kind == "dogfight" else difficulty(table, chase, who))
        for who, checked in results.items()
    }
    for who in sorted(chase.runners, key=lambda w: not chase.runners[w].fleeing):
        runner, rival = chase.runners[who], rival_of(table, chase, who)
        passed, lead = who in results and results[who].passed, scores.get(who, 0) - scores.get(rival, 0)
        advantage = passed and (lead >= ADVANTAGE or rival not in results)
        pace, gap = vehicle(table, who).pace, runner.at - chase.runners[rival].at
        faster = passed and lead > -ADVANTAGE and pace > vehicle(table, rival).pace
        step = pace // 2 if faster else 0
        if advantage:
            step = pace
        apart = abs(gap) + step if runner.fleeing else min(abs(gap), max(ALONGSIDE_METRES, abs(gap) - step))
        ahead = gap > 0 or (gap == 0 and runner.fleeing)
        chase = with_runner(
            chase, who, at=chase.runners[rival].at + (apart if ahead else -apart), advantage=advantage
        )
        if advantage:
            table.announce(f"{ref(who)} has the advantage over {ref(rival)}")
    return chase


def _pace(craft: Vehicle) -> str:
    return f"{craft.speed} mph is {craft.pace} m a turn"


def _report(table: Game, chase: Chase) -> bool:
    """Log who leads. Returns whether the chase goes on."""
    first, second, *_ = sorted(chase.runners, key=lambda who: -chase.runners[who].at)
    lead = chase.runners[first].at - chase.runners[second].at
    if chase.finish is not None and chase.runners[first].at >= chase.finish:
        table.announce(f"{ref(first)} wins by {lead} m" if lead else "a dead heat")
        return False
    level = f"{listed(map(ref, (first, second)))} are side by side"
    table.announce(f"{ref(first)} leads by {lead} m" if lead > ALONGSIDE_METRES else level)
    return True


def _called_off(table: Game, chase: Chase) -> bool:
    """Offer to end it once nobody is left to chase or be chased."""
    able = [r for who, r in chase.runners.items() if not (table.out(who) or vehicle(table, who).immobile)]
    two_sides = len({r.fleeing for r in chase.runners.values()}) > 1
    goes_on = len({r.fleeing for r in able}) > 1 if two_sides else len(able) > 1
    question = f"Too few can still move for the {chase.kind} to go on. End it?"
    if goes_on or not table.agree(None, question, key="End the chase?"):
        return False
    table.begin(f"The {chase.kind} is over")
    table.update_scene(chase=None)
    return True


def run_turn(table: Game, excused: Container[Id]) -> None:
    """Those `excused` have spent this turn's roll on regaining control."""
    chase = table.scene.chase
    if chase is None or _called_off(table, chase):
        return
    crafts = [vehicle(table, who) for who in chase.runners if who not in excused]
    able = {c.id: c for c in crafts if c.speed and not (c.immobile or c.control or table.out(c.id))}
    if not able:
        return
    table.begin(f"The {chase.kind}")
    needs = {who: difficulty(table, chase, who) for who in able}
    rolls = checks.roll_with_luck(
        table,
        [
            checks.skill_roll(
                driving.at_the_wheel(table, craft),
                f"to steer {craft.ref}",
                driving.steering_terms(table, craft),
                needs[who],
            )
            for who, craft in able.items()
        ],
    )
    results = {
        who: checks.judge(table, ref(who), rolled, needs[who])
        for who, rolled in zip(able, rolls, strict=True)
    }
    before = chase.runners
    chase = _duel(table, chase, results) if is_duel(table, chase) else _cover_ground(table, chase, results)
    for who, checked in results.items():
        moved = chase.runners[who].at - before[who].at
        table.step(ref(who), text=f"{_pace(able[who])}; moves {moved} m on the track".replace("-", "−"))
        if checked.passed:
            control.pulled_off(table, who, chase.runners[who].manoeuvre)
        chase = with_runner(chase, who, manoeuvre="")
    table.update_scene(chase=chase if _report(table, chase) else None)
    for who, checked in results.items():
        if not checked.passed:
            table.begin(f"{ref(who)} gets into trouble")
            control.lose_control(table, who, -checked.margin)
    collisions.aftermath(table)


Vehicles = Annotated[tuple[Id, ...], Pick(vehicle_options, combatants=True)]
_KEEP_GOING = Option("keep going", "Keep going")


def _running(table: Game) -> Chase:
    if table.scene.chase is None:
        raise Refusal("There is no chase going on.")
    return table.scene.chase


class StartChase(Action):
    verb = "chase"
    words = ("kind",)
    title = "Start a chase"
    help = "Each driver rolls as a turn begins, and shots use the track's range."
    shown = "fight"
    group = "Vehicles"
    kind: Annotated[Literal["chase", "race", "dogfight"], Field(title="Kind")] = "chase"
    ahead: Annotated[Vehicles, Field(title="Ahead")] = ()
    behind: Annotated[Vehicles, Field(title="Behind")] = ()
    gap: Annotated[int, Unit(), Field(title="Gap", ge=0, le=100_000)] = 50
    speed: Annotated[Speed, Field(description="For all of them. Left blank, each is asked for.")] = None
    ground: Annotated[str, Pick(rows_of("chase ground")), Field(title="Ground")] = "open"
    finish: Annotated[int | None, Unit(), Field(title="Finish after", ge=1, le=1_000_000)] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return len(vehicle_options(table, values)) > 1

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), finish=values.get("kind") != "race")

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        fit = [who for who, _ in vehicle_options(table, values) if not vehicle(table, who).immobile]
        ahead = values.get("ahead") or tuple(fit[:1])
        sides = {table.get(who).side for who in ahead}
        others = [who for who in fit if who not in ahead]
        return {
            "ahead": ahead,
            "behind": tuple([who for who in others if table.get(who).side not in sides] or others[:1]),
        }

    def run(self, table: Game) -> None:
        runners = {who: Runner(at=0) for who in self.behind}
        runners |= {who: Runner(at=self.gap, fleeing=self.kind == "chase") for who in self.ahead}
        if len(runners) < 2:
            raise Refusal(f"A {self.kind} needs at least two vehicles.")
        for craft in (vehicle(table, who) for who in runners):
            table.update(craft.id, speed=self._speed(table, craft))
        ground = table.chart("chase ground").named(self.ground).text("Ground")
        finish = self.finish if self.kind == "race" else None
        table.update_scene(chase=Chase(kind=self.kind, ground=ground, runners=runners, finish=finish))
        table.begin(f"A {self.kind} begins between {listed(map(ref, runners))}")
        for who in runners:
            table.step(ref(who), text=_pace(vehicle(table, who)))
        if self.ahead and self.behind:
            table.announce(f"{self.gap} m apart")

    def _speed(self, table: Game, craft: Vehicle) -> int:
        top = craft.top_speed_now
        if self.speed is not None:
            return min(self.speed, top)
        question = f"How fast is {craft.ref} going, in mph? Its top speed is {top}."
        usual = craft.speed or top // 2
        return table.amount(None, question, usual, 0, max(top, usual), key=f"speed of {craft.id}")


class EndChase(Action):
    verb = "end chase"
    title = "End the chase"
    shown = "fight"
    group = "Vehicles"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.scene.chase is not None

    def run(self, table: Game) -> None:
        table.begin(f"The {_running(table).kind} is over")
        table.update_scene(chase=None)


def _moves(table: Game, values: Values) -> list[Option]:
    return [_KEEP_GOING, *manoeuvres(table, values)]


def _rivals(table: Game, values: Values) -> list[Option]:
    own = ride(table, values["who"])
    runners = table.scene.chase.runners if table.scene.chase else {}
    return [Option(who, table.get(who).name) for who in runners if own is None or who != own.id]


def _declared(table: Game, what: str) -> str:
    return "" if what == _KEEP_GOING.value else table.chart("manoeuvres").named(what).text("Manoeuvre")


class Drive(Rolling):
    verb = "drive"
    aliases = ("drives",)
    words = ("what",)
    title = "Declare a move"
    help = "What they roll for as the next turn begins. Pursuers must match the quarry's manoeuvre."
    group = "Vehicles"
    what: Annotated[str, Pick(_moves), Field(title="Next turn")] = _KEEP_GOING.value
    speed: Speed = None
    rival: Annotated[Id | None, Pick(_rivals), Field(title="Against")] = None
    fleeing: Annotated[bool | None, Field(title="Getting away")] = None
    at: Annotated[int | None, Rare(), Unit(), Field(title="Behind the leader", ge=0, le=1_000_000)] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        craft, chase = ride(table, values["who"]), table.scene.chase
        return bool(
            craft and chase and craft.id in chase.runners and values["who"] in (craft.id, craft.driver)
        )

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        duel = table.scene.chase and is_duel(table, table.scene.chase)
        return ["what", "speed", *(("rival", "fleeing") if duel else ()), "at"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        craft = craft_of(table, values["who"])
        runner = _running(table).runners.get(craft.id)
        return {"speed": craft.speed} | ({"fleeing": runner.fleeing, "rival": runner.rival} if runner else {})

    def _planned(self, table: Game) -> tuple[Id, Chase]:
        craft, chase = craft_of(table, self.who), _running(table)
        if craft.id not in chase.runners:
            raise Refusal(f"{craft.ref} is not in the {chase.kind}.")
        runner, front = chase.runners[craft.id], max(r.at for r in chase.runners.values())
        return craft.id, with_runner(
            chase,
            craft.id,
            manoeuvre=_declared(table, self.what),
            modifier=total(self.extra),
            rival=self.rival,
            fleeing=runner.fleeing if self.fleeing is None else self.fleeing,
            at=runner.at if self.at is None else front - self.at,
        )

    def preview(self, table: Game) -> Preview:
        who, chase = self._planned(table)
        craft = at_speed(vehicle(table, who), self.speed)
        terms = driving.control_terms(table, craft) + driving.speed_terms(craft)
        needs = difficulty(table, chase, who)
        summary = f"= {total(self.adjusted(terms))} against {needs}, for {craft.pace} m"
        return Preview(tuple(terms), HAZARDS, summary)

    def run(self, table: Game) -> None:
        who, chase = self._planned(table)
        terms, craft = self.preview(table).terms, at_speed(vehicle(table, who), self.speed)
        warn_if_too_fast(table, craft)
        table.put(craft)
        table.update_scene(chase=with_runner(chase, who, modifier=total(self.adjusted(terms)) - total(terms)))
        table.begin(f"{craft.ref} declares: {self.what.lower()}, at {craft.speed} mph")


class DeclareAll(Action):
    verb = "declare moves"
    title = "Declare every driver's move"
    help = "In reverse order of initiative, so that the quickest knows what the others will do."
    shown = "fight"
    group = "Vehicles"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.scene.chase is not None

    def run(self, table: Game) -> None:
        chase = _running(table)
        order = [who for slot in table.encounter.order for who in slot.members]
        drivers = {
            who: driving.at_the_wheel(table, vehicle(table, who))
            for who in chase.runners
            if not table.out(who)
        }
        for who in sorted(
            drivers, key=lambda w: -(order.index(drivers[w]) if drivers[w] in order else len(order))
        ):
            what = table.choose(drivers[who], f"What does {ref(who)} do?", _moves(table, {"who": who}))
            chase = with_runner(chase, who, manoeuvre=_declared(table, what))
            table.update_scene(chase=chase)
            table.begin(f"{ref(who)} declares: {what.lower()}")


ACTIONS = (StartChase, DeclareAll, EndChase, Drive)
