"""Holding a shot for an enemy who comes into sight, and the duel at a corner."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.core.combat import turns
from tracker.core.combat.ranges import GivenRange
from tracker.core.combat.turn_state import update_turn
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import signed
from tracker.rules.gunfight.mechanics import action_costs, attack, checks, ranges, weapons
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import MODES, Mode
from tracker.rules.gunfight.model.table import Game

_LABELS: dict[Mode, str] = {"single": "Shoot", "burst": "Burst", "full auto": "Full auto"}
_DUEL, _HOLD, _PASS, _MODIFY = "duel", "hold", "pass", "modify"


def modes_ready(table: Game, unit: Unit, actions: int) -> list[Mode]:
    """How the gun in hand could be fired for that many actions."""
    gun = unit.in_hand
    if gun is None or not gun.gun:
        return []
    fitting = (mode for mode in MODES if mode in gun.modes and attack.cost_of(table, mode) <= actions)
    return [mode for mode in fitting if attack.has_rounds(table, unit, gun, mode)]


def modes_now(table: Game, unit: Unit) -> list[Mode]:
    """How they could fire at this moment, on overwatch or on their own turn."""
    return modes_ready(table, unit, max(1, unit.turn.overwatch or action_costs.actions_left(table, unit)))


def watchers(table: Game, who: Id) -> list[Unit]:
    """The enemies who are holding a shot that they can fire, in the order that they act."""
    side = table.get(who).side
    units = (table.get(member) for slot in table.encounter.order for member in slot.members)
    return [
        unit
        for unit in units
        if unit.side != side
        and action_costs.watching(table, unit)
        and modes_ready(table, unit, unit.turn.overwatch)
    ]


def watching_now(table: Game, who: Id) -> set[Id]:
    """The enemies on overwatch whom the map shows to have them in sight."""
    placed = (unit.id for unit in watchers(table, who) if table.measured(unit.id, who) is not None)
    return {watcher for watcher in placed if ranges.sees(table, watcher, who)}


def react_to(table: Game, mover: Id, seen_before: set[Id]) -> bool:
    """After a step on the map, offer each shot that it brings. Whether anyone fired."""
    fired, seen = False, watching_now(table, mover)
    for unit in watchers(table, mover):
        if unit.id in seen and (unit.id not in seen_before or mover in unit.turn.held_fire_on):
            fired |= offer(table, unit.id, mover)
    return fired


def offer(table: Game, watcher: Id, mover: Id, *, certain: bool = True) -> bool:
    """Whether shots are fired. `certain` is False if there is no map to say that the mover was seen."""
    unit, moving = table.get(watcher), table.get(mover)
    if table.out(mover) or not action_costs.watching(table, unit):
        return False
    others = []
    if table.acting(mover) and modes_ready(table, moving, action_costs.actions_left(table, moving)):
        others.append(Option(_DUEL, f"Corner duel: {moving.ref} is ready to fire"))
    others.append(Option(_HOLD, "Hold fire" if certain else "Not seen, or hold fire"))
    if certain:
        others.append(Option(_PASS, "Let them pass"))
        question = f"{moving.ref} comes into sight of {unit.ref}, who is on overwatch."
    else:
        question = f"{unit.ref} is on overwatch. Does {moving.ref} come into sight?"
    choice = _choose_shot(table, watcher, mover, question, others, default=None if certain else _HOLD)
    held = set(unit.turn.held_fire_on) - {mover}
    update_turn(table, watcher, held_fire_on=sorted(held | {mover} if choice == _HOLD else held))
    if isinstance(choice, attack.Shot):
        attack.prepare(table, choice)
        attack.fire(table, choice, "from overwatch")
    elif choice == _DUEL:
        duel(table, mover, watcher)
    else:
        table.begin(f"{unit.ref} holds fire on {moving.ref}", public=unit.player)
        return False
    return True


def _choose_shot(
    table: Game,
    who: Id,
    target: Id,
    question: str,
    others: Sequence[Option] = (),
    *,
    default: str | None = None,
    feet: float | None = None,
) -> attack.Shot | str:
    """A shot from a prompt, with its odds and the GM's say over its modifiers; or one of the `others`."""
    unit = table.get(who)
    gun, modes = weapons.gun_of(unit, None), modes_now(table, unit)
    if feet is None:
        feet = table.measured(who, target)
    terms = None if feet is None else attack.hit_terms(table, who, target, gun, feet)
    while True:
        odds = "" if terms is None else f": {_odds(table, target, terms)}"
        options = [Option(mode, _LABELS[mode] + odds) for mode in modes]
        choice = table.choose(who, question, [*options, *others, Option(_MODIFY, "Modifiers")], default)
        if choice in dict(others):
            return choice
        if feet is None or terms is None:
            feet = _ask_range(table, who, target)
            terms = attack.hit_terms(table, who, target, gun, feet)
        if choice != _MODIFY:
            return attack.Shot(who, target, gun, next(mode for mode in modes if mode == choice), feet, terms)
        terms, default = _modified(table, attack.hit_terms(table, who, target, gun, feet), terms), None


def _odds(table: Game, target: Id, terms: tuple[Term, ...]) -> str:
    needed = attack.visibility(table.get(target))
    return f"{signed(total(terms))} against {needed}, hits {checks.chance(terms, needed):.0%}"


def _ask_range(table: Game, who: Id, target: Id) -> int:
    usual = round(ranges.feet_to(table, who, target))
    return table.amount(None, f"How many feet is {ref(target)} from {ref(who)}?", usual, 0, 1_000_000)


def _modified(table: Game, proposed: tuple[Term, ...], current: tuple[Term, ...]) -> tuple[Term, ...]:
    known = {term.key: term for term in (*proposed, *attack.situations(table))}
    options = [Option(key, f"{term.name} {signed(term.value)}") for key, term in known.items()]
    ticked = table.tick(
        "Which modifiers apply?", options, [term.key for term in current if term.key in known]
    )
    other = table.amount(None, "Any other bonus or penalty?", 0, -99, 99)
    terms = tuple(known[key] for key in ticked)
    return (*terms, Term("Modifier", other)) if other else terms


def duel(table: Game, mover: Id, watcher: Id, feet: float | None = None) -> None:
    """A corner duel: the better Reaction Check fires and the other loses their shot; on a tie both fire."""
    pair = (mover, watcher)
    table.update(mover, hidden=False)
    table.update(watcher, hidden=False)
    table.begin(f"{ref(mover)} turns the corner on {ref(watcher)}")
    asks = (Roll(who, "a Reaction Check", terms=checks.reaction_terms(table.get(who))) for who in pair)
    totals = {}
    for who, rolled in zip(pair, table.roll_all(asks), strict=True):
        table.step(ref(who), rolled.terms, about=who)
        totals[who] = rolled.total
    quickest = [who for who in pair if totals[who] == max(totals.values())]
    words = "both fire at once" if len(quickest) > 1 else f"{ref(quickest[0])} is quicker"
    table.announce(words)
    if feet is None and table.measured(mover, watcher) is None:
        feet = _ask_range(table, watcher, mover)
    shots = []
    for who, other in (pair, pair[::-1]):
        if who not in quickest:
            action_costs.pay_for_shot(table, who, 1)
            continue
        question = f"How does {ref(who)} fire?"
        shot = _choose_shot(table, who, other, question, feet=feet)
        if isinstance(shot, attack.Shot):
            attack.prepare(table, shot)
            shots.append(shot)
    for shot in shots:
        attack.fire(table, shot, "at the corner")


class Overwatch(Action):
    verb = "overwatch"
    aliases = ("watch", "watches")
    title = "Overwatch"
    help = "End the turn and hold one shot for an enemy who comes into sight."
    shown = "bar"
    key = "V"
    who: Who
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return weapons.gun_picked(table, values) is not None and not table.get(values["who"]).turn.overwatch

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        gun = weapons.gun_of(unit, self.weapon)
        if unit.turn.overwatch:
            raise Refusal(f"{unit.ref} is already on overwatch.")
        attack.need_rounds(table, unit, gun, next((mode for mode in MODES if mode in gun.modes), "single"))
        weapons.draw(table, self.who, gun)
        kept = max(1, action_costs.actions_left(table, table.get(self.who)))
        action_costs.spend_actions(table, self.who, kept)
        update_turn(table, self.who, overwatch=kept)
        table.begin(f"{unit.ref} goes on overwatch with the {gun.name}", public=unit.player)
        table.outcome("their turn ends")
        slot = table.encounter.slot
        # The rest of a group may still want to move.
        group = turns.standing(table, slot) if slot else []
        if self.who in group and all(table.get(who).turn.overwatch for who in group):
            turns.advance(table)


def _watcher_options(table: Game, values: Values) -> list[Option]:
    return [Option(unit.id, unit.name) for unit in watchers(table, values["who"])]


class CornerDuel(Action):
    verb = "duel"
    aliases = ("duels", "corner")
    words = ("target",)
    title = "Corner duel"
    help = "Turn a corner on someone who is on overwatch. The better Reaction Check fires; on a tie, both do."
    group = "Attacks"
    who: Who
    target: Annotated[Id, Pick(_watcher_options, combatants=True), Field(title="Against")]
    range: GivenRange = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(watchers(table, values["who"]))

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        if self.target not in dict(_watcher_options(table, {"who": self.who})):
            raise Refusal(f"{ref(self.target)} is not an enemy on overwatch.")
        if not modes_now(table, unit):
            raise Refusal(f"{unit.ref} needs a loaded gun in hand for that.")
        action_costs.need_actions(table, self.who)
        ranges.warn_if_unseen(table, self.who, self.target)
        duel(table, self.who, self.target, self.range)


ACTIONS = (Overwatch, CornerDuel)
