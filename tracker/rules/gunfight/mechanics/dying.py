"""Death Rolls, which a player's unit makes on each of its turns while it is down."""

from dataclasses import replace

from tracker.core.combat import conditions
from tracker.core.state.model import Call, Id
from tracker.rules.gunfight.mechanics import checks
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.conditions import DEAD, FAILING
from tracker.rules.gunfight.model.table import Game

VERB = "death roll"


def is_dying(unit: Unit) -> bool:
    return not (unit.health or unit.out or unit.has(DEAD))


def death_roll(table: Game, who: Id) -> None:
    unit, dv = table.update(who, death_roll_tick=table.clock.tick), table.figure("DV", "death rolls")
    table.begin(f"{unit.ref} makes a Death Roll")
    roll = checks.against(who, "a Death Roll", checks.stat_terms(unit, "fortitude"), dv)
    rolled = table.roll(
        replace(roll, kind="save", owed_as=("Death Roll", Call(verb=VERB, values={"who": who})))
    )
    if rolled.owed:
        return
    if checks.reaches(table, "Death Roll", rolled, dv):
        table.announce("holds on")
        return
    conditions.apply(table, who, FAILING)
    failures, fatal = table.get(who).stacks(FAILING), table.figure("Failures that kill", "death rolls")
    table.announce(f"failure {failures} of {fatal}")
    if failures >= fatal:
        conditions.remove(table, who, FAILING)
        conditions.apply(table, who, DEAD)
        table.announce("dead")


def recover(table: Game, who: Id) -> None:
    """Back above 0 Health, their failures and any roll that they owe are forgotten."""
    conditions.remove(table, who, FAILING)
    table.update(who, owed=[owed for owed in table.get(who).owed if owed.call.verb != VERB])


def roll_for_those_passed(table: Game) -> None:
    """Make the Death Rolls due. The order skips the downed, so each rolls as the turn passes them."""
    for slot in table.encounter.order:
        for unit in map(table.get, slot.members):
            due = slot.state != "done" and unit.death_roll_tick != table.clock.tick
            if due and unit.player and is_dying(unit):
                death_roll(table, unit.id)
        if slot.id == table.clock.slot:
            return
