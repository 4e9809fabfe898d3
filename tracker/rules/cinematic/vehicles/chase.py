"""A turn of a chase, a race or a dogfight: every driver rolls once, and the track moves."""

from collections.abc import Container
from typing import Any

from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import checks, collisions, driving, luck
from tracker.rules.cinematic.mechanics.checks import Checked
from tracker.rules.cinematic.mechanics.ranges import ALONGSIDE_METRES
from tracker.rules.cinematic.model.game import Game, vehicle
from tracker.rules.cinematic.model.scene import Chase
from tracker.rules.cinematic.vehicles import control

ADVANTAGE = 10
"""How much better a roll must be to win the advantageous position."""


def with_runner(chase: Chase, who: Id, **changes: Any) -> Chase:
    return chase.but(runners={**chase.runners, who: chase.runners[who].but(**changes)})


def is_duel(table: Game, chase: Chase) -> bool:
    """Dogfighters and large craft compare their rolls; the rest just cover ground."""
    large = any(vehicle(table, who).large for who in chase.runners)
    return chase.kind == "dogfight" or (large and chase.kind == "chase")


def difficulty(table: Game, chase: Chase, who: Id) -> int:
    """A pursuer has to match the hardest thing that the quarry tries."""
    ground = table.chart("chase ground").named(chase.ground)
    follows = chase.kind == "chase" and not (chase.runners[who].fleeing or is_duel(table, chase))
    tried = {r.manoeuvre for key, r in chase.runners.items() if key == who or (follows and r.fleeing)}
    hard = [
        row.whole("Difficulty") for row in table.chart("manoeuvres").rows if row.text("Manoeuvre") in tried
    ]
    return max(hard) + ground.whole("Added to a manoeuvre") if hard else ground.whole("Keeping going")


def rival_of(table: Game, chase: Chase, who: Id) -> Id:
    """The one that they named, or else the nearest opponent."""
    runner, side = chase.runners[who], table.get(who).side

    def remoteness(other: Id) -> tuple[bool, bool, bool, int]:
        friend = table.get(other).side == side and chase.runners[other].fleeing == runner.fleeing
        return other != runner.rival, bool(table.out(other)), friend, abs(chase.runners[other].at - runner.at)

    return min((other for other in chase.runners if other != who), key=remoteness)


def _cover_ground(table: Game, chase: Chase, results: dict[Id, Checked]) -> Chase:
    """Those who pass gain their speed, but a pursuer only draws level."""
    for who in sorted((w for w in results if results[w].passed), key=lambda w: not chase.runners[w].fleeing):
        runner = chase.runners[who]
        at = runner.at + vehicle(table, who).pace
        quarry = [r.at for r in chase.runners.values() if r.fleeing]
        if chase.kind == "chase" and quarry and not runner.fleeing:
            at = min(at, max(runner.at, max(quarry) - ALONGSIDE_METRES))
        chase = with_runner(chase, who, at=at)
    return chase


def _duel(table: Game, chase: Chase, results: dict[Id, Checked]) -> Chase:
    """Ten better wins the advantage and moves by full speed. Short of that, the faster moves by half."""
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


def run_turn(table: Game, excused: Container[Id]) -> None:
    """Those `excused` have spent this turn's roll on regaining control."""
    chase = table.scene.chase
    crafts = [vehicle(table, who) for who in (chase.runners if chase else ()) if who not in excused]
    able = {c.id: c for c in crafts if c.speed and not (c.immobile or c.control or table.out(c.id))}
    if chase is None or not able:
        return
    table.begin(f"The {chase.kind}")
    needs = {who: difficulty(table, chase, who) for who in able}
    rolls = luck.roll_all(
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
    chase = _duel(table, chase, results) if is_duel(table, chase) else _cover_ground(table, chase, results)
    for who, checked in results.items():
        if checked.passed:
            control.pulled_off(table, who, chase.runners[who].manoeuvre)
        chase = with_runner(chase, who, manoeuvre="")
    table.update_scene(chase=chase if _report(table, chase) else None)
    for who, checked in results.items():
        if not checked.passed:
            table.begin(f"{ref(who)} gets into trouble")
            control.lose_control(table, who, -checked.margin)
    collisions.aftermath(table)
