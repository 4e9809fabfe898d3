"""Initiative, and the order in which the chapters' turn hooks run."""

from collections.abc import Sequence

from tracker.core.combat import fire
from tracker.core.combat.turns import roll_for_slots
from tracker.core.dice.questions import Roll
from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.condition import Condition
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.wording import listed
from tracker.rules.cinematic.close_combat import positions
from tracker.rules.cinematic.downtime import waiting
from tracker.rules.cinematic.gunplay import lanes
from tracker.rules.cinematic.mechanics import collisions, driving, hazards, saves, stats, weapons
from tracker.rules.cinematic.mechanics.weapons import cease_fire
from tracker.rules.cinematic.model import conditions as states
from tracker.rules.cinematic.model.combatant import Person, TurnState
from tracker.rules.cinematic.model.conditions import BURNING, helpless
from tracker.rules.cinematic.model.table import Fighter, Game, people, ride
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.vehicles import chase, control


def _drop_what_the_helpless_hold(table: Game) -> None:
    for who in sorted(positions.holders(table) | table.scene.lanes.keys()):
        if not table.has(who) or table.out(who) or helpless(table.get(who)):
            positions.let_go(table, who)
            cease_fire(table, who)
    weapons.silence(table)


class CinematicTurns(TurnRules[Fighter, Game]):
    turns_per_round = 3
    turn_word = "turn"
    turn_seconds = 3
    tie_die = "1d10"

    def turns_of(self, combatant: Fighter) -> int:
        """A vehicle acts through its crew, unless it is armed and has no driver's sheet."""
        return int(isinstance(combatant, Person) or bool(combatant.weapons and not combatant.driver))

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        def roll(who: Id) -> Roll:
            return Roll(who, "initiative", kind="initiative", terms=_initiative_terms(table, table.get(who)))

        return roll_for_slots(table, slots, roll)

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.reroll_initiative

    def tie_break(self, table: Game, who: Id) -> int:
        sheet = table.get(who)
        return stats.stat(table, sheet, "REF") if isinstance(sheet, Person) else 0

    def begin_turn(self, table: Game) -> None:
        fresh = TurnState()
        for someone in people(table):
            if someone.turn != fresh and table.clock.tick > 1:
                table.update(someone.id, turn=fresh)
        _drop_what_the_helpless_hold(table)
        saves.roll_those_due(table)
        out_of_control = [c.id for c in table.everyone() if isinstance(c, Vehicle) and c.control]
        for sheet in table.everyone():
            if sheet.id in out_of_control:
                control.regain_control(table, sheet.id)
                collisions.aftermath(table)
            if sheet.has(BURNING):
                hazards.keep_burning(table, sheet.id)
            # Those who get no turn of their own still burn.
            if sheet.arrives is None and (table.out(sheet.id) or not self.turns_of(sheet)):
                fire.burn_where_standing(table, sheet.id)
        chase.run_turn(table, out_of_control)

    def begin_acting(self, table: Game, who: Id) -> None:
        _drop_what_the_helpless_hold(table)
        lanes.begin_acting(table, who)
        positions.begin_acting(table, who)

    def has_acted(self, table: Game, who: Id) -> bool:
        sheet = table.get(who)
        return isinstance(sheet, Person) and sheet.turn != TurnState()

    def cannot_act(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        reasons = [name.lower() for name in states.DISABLING if sheet.has(name)]
        if not isinstance(sheet, Person):
            return "shut down" if sheet.has(states.SHUT_DOWN) else ""
        if reasons and saves.dying(table, who):
            reasons.append("dying")
        return listed(reasons)

    def end_turn(self, table: Game) -> None:
        waiting.set_off_those_due(table, 1)
        waiting.wear_on(table, 1)

    def condition_ended(self, table: Game, who: Id, condition: Condition) -> None:
        if condition.name == states.FATAL_DOSE:
            saves.kill(table, who)
            table.outcome("they die of it", told="they die")


def _initiative_terms(table: Game, sheet: Fighter) -> tuple[Term, ...]:
    lane = table.scene.lanes.get(sheet.id)
    edge = stats.modifiers(sheet, "initiative")
    if lane and lane.kind == "fire corridor":
        edge.append(Term("Fire corridor", 10))
    craft = ride(table, sheet.id)
    if craft and sheet.id in (craft.id, craft.driver):
        runner = driving.runner_of(table, craft.id)
        if runner and runner.advantage:
            edge.append(Term("Advantageous position", 5))
        if craft.large and isinstance(sheet, Person):
            edge += [*stats.skill_terms(sheet, craft.skill), *craft.handling_terms]
    if isinstance(sheet, Vehicle):
        return (Term("Crew", sheet.crew_skill // 2), *edge)
    sense = [Term("Combat Sense", level)] if (level := sheet.skill("Combat Sense")) else []
    return (*stats.stat_terms(table, sheet, "REF"), *sense, *edge)
