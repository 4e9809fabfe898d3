"""Holding a shot for an enemy who comes into sight, and the duel at a corner."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import turns
from tracker.core.combat.ranges import GivenRange, warn_if_out_of_sight
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.gunfight.mechanics import action_costs, attack, checks, ranges, weapons
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import MODES, Mode
from tracker.rules.gunfight.model.settings import Game

_LABELS: dict[Mode, str] = {"single": "Shoot", "burst": "Burst", "full auto": "Full auto"}
_DUEL, _HOLD = "duel", "hold"


def modes_ready(table: Game, unit: Unit, actions: int) -> list[Mode]:
    """How the gun in hand could be fired for that many actions."""
    gun = unit.in_hand
    if gun is None or not gun.gun:
        return []
    fitting = (mode for mode in MODES if mode in gun.modes and attack.cost_of(table, mode) <= actions)
    return [mode for mode in fitting if attack.has_rounds(table, unit, gun, mode)]


def duel_modes(table: Game, unit: Unit) -> list[Mode]:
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


def comes_into_sight(table: Game, watcher: Unit, before: Point | None, after: Point | None) -> bool:
    post = table.position(watcher.id)
    if post is None or after is None:
        return False
    return table.space.sight(post, after) and not (before and table.space.sight(post, before))


def offer(table: Game, watcher: Id, mover: Id, *, certain: bool = True) -> None:
    """Offer the watcher a shot. `certain` is False if there is no map to say whether the mover was seen."""
    if table.out(mover):
        return
    unit, moving = table.get(watcher), table.get(mover)
    modes = modes_ready(table, unit, unit.turn.overwatch)
    options = [Option(mode, _LABELS[mode]) for mode in modes]
    if table.acting(mover) and modes_ready(table, moving, action_costs.actions_left(table, moving)):
        options.append(Option(_DUEL, f"Corner duel: {moving.ref} is ready to fire"))
    options.append(Option(_HOLD, "Hold fire" if certain else "Not seen, or hold fire"))
    question = (
        f"{moving.ref} comes into sight of {unit.ref}, who is on overwatch."
        if certain
        else f"{unit.ref} is on overwatch. Does {moving.ref} come into sight?"
    )
    choice = table.choose(watcher, question, options, modes[0] if certain else _HOLD)
    if choice == _DUEL:
        duel(table, mover, watcher)
    elif mode := next((mode for mode in modes if mode == choice), None):
        attack.fire(table, _take_aim(table, watcher, mover, mode), "from overwatch")


def duel(table: Game, mover: Id, watcher: Id, feet: float | None = None) -> None:
    """The quicker fires and the slower loses their chance; on a tie both fire at once."""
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
    aimed = []
    for who, other in (pair, pair[::-1]):
        if who in quickest:
            aimed.append(_take_aim(table, who, other, _pick_mode(table, who), feet))
        else:
            action_costs.pay_for_shot(table, who, 1)
    for shot in aimed:
        attack.fire(table, shot, "at the corner")


def _pick_mode(table: Game, who: Id) -> Mode:
    unit = table.get(who)
    modes = duel_modes(table, unit)
    choice = table.choose(who, f"How does {unit.ref} fire?", [Option(m, _LABELS[m]) for m in modes])
    return next(mode for mode in modes if mode == choice)


def _take_aim(table: Game, who: Id, target: Id, mode: Mode, feet: float | None = None) -> attack.Shot:
    action_costs.pay_for_shot(table, who, attack.cost_of(table, mode))
    gun = weapons.gun_of(table.get(who), None)
    feet = ranges.feet_to(table, who, target, feet)
    return attack.Shot(who, target, gun, mode, feet, attack.hit_terms(table, who, target, gun, feet))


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
        action_costs.update_turn(table, self.who, overwatch=kept)
        table.begin(f"{unit.ref} goes on overwatch", public=unit.player)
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
        if not duel_modes(table, unit):
            raise Refusal(f"{unit.ref} needs a loaded gun in hand for that.")
        action_costs.need_actions(table, self.who)
        warn_if_out_of_sight(table, self.who, self.target)
        duel(table, self.who, self.target, self.range)


ACTIONS = (Overwatch, CornerDuel)
