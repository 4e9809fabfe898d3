"""What happens by itself as the clock ticks. A rare chapter is imported only when it is in play."""

from collections.abc import Sequence

from tracker.core.combat import conditions, fire, movement
from tracker.core.combat.turns import leader, slot_name
from tracker.core.dice.questions import Roll
from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.condition import Condition
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import driving, saves, stats
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.mechanics.hits import SHIELD
from tracker.rules.cinematic.model import conditions as states
from tracker.rules.cinematic.model.combatant import Person, TurnState
from tracker.rules.cinematic.model.conditions import BURNING, CHOKED, GRIPS, helpless
from tracker.rules.cinematic.model.game import Fighter, Game, cease_fire, people, ride
from tracker.rules.cinematic.model.vehicle import Vehicle


def _let_go(table: Game, who: Id) -> None:
    """They no longer hold anyone, or cover any ground."""
    for sheet in people(table):
        for condition in sheet.conditions:
            if condition.source == who and condition.name in GRIPS:
                conditions.remove(table, sheet.id, condition.name)
    if table.has(who) and (cover := table.get(who).cover or "").startswith(SHIELD):
        movement.remove_cover(table, cover)
    cease_fire(table, who)


def forget(table: Game, who: Id) -> None:
    _let_go(table, who)
    if (chase := table.scene.chase) and who in chase.runners:
        runners = {key: runner for key, runner in chase.runners.items() if key != who}
        table.update_scene(chase=chase.but(runners=runners) if len(runners) > 1 else None)
    if SHIELD + who in table.board.covers:
        movement.remove_cover(table, SHIELD + who)
    for craft in table.everyone():
        if isinstance(craft, Vehicle) and craft.driver == who:
            table.update(craft.id, driver=None)


def _slacken(table: Game) -> None:
    grippers = {k.source for c in table.everyone() for k in c.conditions if k.name in GRIPS}
    grippers |= {c.id for c in table.everyone() if c.cover and c.cover.startswith(SHIELD)}
    for who in sorted(filter(None, grippers | table.scene.lanes.keys())):
        if not table.has(who) or table.out(who) or helpless(table.get(who)):
            _let_go(table, who)
    arms.silence(table)


def begin_turn(table: Game) -> None:
    fresh = TurnState()
    for someone in people(table):
        if someone.turn != fresh and table.clock.tick > 1:
            table.update(someone.id, turn=fresh)
    _slacken(table)
    saves.roll_those_due(table)
    fighting_the_wheel = [c.id for c in table.everyone() if isinstance(c, Vehicle) and c.control]
    for sheet in table.everyone():
        if sheet.id in fighting_the_wheel:
            driving.regain_control(table, sheet.id)
            driving.aftermath(table)
        if sheet.has(BURNING):
            from tracker.rules.cinematic.mechanics import side_effects as effects

            effects.burn(table, sheet.id)
        # Those who get no turn of their own still burn.
        if sheet.arrives is None and (table.out(sheet.id) or not table.rules.turns.turns_of(sheet)):
            fire.burn_where_standing(table, sheet.id)
    if table.scene.chase:
        from tracker.rules.cinematic.vehicles import chase

        chase.run_turn(table, fighting_the_wheel)


def begin_acting(table: Game, who: Id) -> None:
    sheet = table.get(who)
    _slacken(table)
    for gunner in (who, sheet.aboard or ""):
        if (lane := table.scene.lanes.get(gunner)) and lane.kind != "fire corridor":
            cease_fire(table, gunner)
    for victim in people(table):
        if victim.conditions and (grip := victim.condition(CHOKED)) and grip.source == who:
            from tracker.rules.cinematic.close_combat import moves

            moves.keep_choking(table, who, victim.id)
    if (table.get(who).cover or "").startswith(SHIELD):
        from tracker.rules.cinematic.close_combat import positions as scrum

        scrum.keep_shield(table, who)


def end_turn(table: Game) -> None:
    set_off_those_due(table, 1)
    wear_on(table, 1)


def set_off_those_due(table: Game, turns: int) -> None:
    """Shells and charges. The clock stands at the last of the turns that have passed."""
    scene = table.scene
    if scene.shells:
        from tracker.rules.cinematic.explosives import artillery

        artillery.land_those_due(table)
    if scene.charges:
        from tracker.rules.cinematic.explosives import charges

        charges.tick(table, turns)


def wear_on(table: Game, turns: int) -> None:
    """Jamming, air and radiation, over the turns that have passed."""
    scene = table.scene
    if scene.ecm != "none":
        from tracker.rules.cinematic.vehicles import drones as electronics

        electronics.tick(table, turns)
    if scene.hull or scene.air:
        from tracker.rules.cinematic.space import air

        air.pass_turns(table, turns)
    if scene.radiation:
        from tracker.rules.cinematic.space import radiation

        radiation.expose(table, turns)


class CinematicTurns(TurnRules[Fighter, Game]):
    turns_per_round = 3
    turn_word = "turn"
    turn_seconds = 3
    tie_die = "1d10"

    def turns_of(self, combatant: Fighter) -> int:
        """A vehicle acts through its crew, unless it is armed and has no driver's sheet."""
        return int(isinstance(combatant, Person) or bool(combatant.weapons and not combatant.driver))

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        sheets = [table.get(leader(table, slot)) for slot in slots]
        asks = (
            Roll(c.id, "initiative", kind="initiative", terms=_initiative_terms(table, c)) for c in sheets
        )
        results = table.roll_all(asks)
        for slot, sheet, rolled in zip(slots, sheets, results, strict=True):
            table.step(slot_name(table, slot), rolled.terms, about=sheet.id)
        return [rolled.total for rolled in results]

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.reroll_initiative

    def tie_break(self, table: Game, who: Id) -> int:
        sheet = table.get(who)
        return stats.stat(table, sheet, "REF") if isinstance(sheet, Person) else 0

    def begin_turn(self, table: Game) -> None:
        begin_turn(table)

    def begin_acting(self, table: Game, who: Id) -> None:
        begin_acting(table, who)

    def end_turn(self, table: Game) -> None:
        end_turn(table)

    def condition_ended(self, table: Game, who: Id, condition: Condition) -> None:
        if condition.name == states.FATAL_DOSE:
            saves.kill(table, who)
            table.outcome("they die of it", told="they die")


def _initiative_terms(table: Game, sheet: Fighter) -> tuple[Term, ...]:
    lane = table.scene.lanes.get(sheet.id)
    edge = stats.modifiers(sheet, "initiative")
    edge += [Term("Fire corridor", 10)] if lane and lane.kind == "fire corridor" else []
    craft = ride(table, sheet.id)
    if craft and sheet.id in (craft.id, craft.driver):
        runner = table.scene.chase.runners.get(craft.id) if table.scene.chase else None
        edge += [Term("Advantageous position", 5)] if runner and runner.advantage else []
        if craft.large and isinstance(sheet, Person):
            edge += [*stats.skill_terms(sheet, craft.skill), *craft.handling_terms]
    if isinstance(sheet, Vehicle):
        return (Term("Crew", sheet.crew_skill // 2), *edge)
    sense = [Term("Combat Sense", level)] if (level := sheet.skill("Combat Sense")) else []
    return (*stats.stat_terms(table, sheet, "REF"), *sense, *edge)
