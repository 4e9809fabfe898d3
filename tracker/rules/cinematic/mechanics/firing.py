"""The state of a gun as it fires: its rate of fire and its heat."""

from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, damage, weapons
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import Game

BURST = 3


def autoshotgun(weapon: Weapon) -> bool:
    return weapon.special == "shotgun" and weapon.rof >= BURST


def shell_terms(weapon: Weapon, fired: int) -> tuple[Term, ...]:
    """An autoshotgun loses 2 for each shell that it has already fired in this action."""
    return (Term(f"Shell {fired + 1}", -2 * fired),) if fired and autoshotgun(weapon) else ()


def automatic(weapon: Weapon | None) -> bool:
    if weapon is None or weapon.special == "shotgun":
        return False
    return weapons.suits(weapon, "ranged") and weapon.rof >= BURST


def require_automatic(held: Wielded) -> Wielded:
    if held.weapon.special == "shotgun":
        raise Refusal(f"The {held.weapon.name} fires shell by shell. Use Shoot, with more rounds.")
    if not automatic(held.weapon):
        raise Refusal(f"The {held.weapon.name} has a ROF of {held.weapon.rof}, too slow for automatic fire.")
    return held


def full_volley(table: Game, held: Wielded) -> int:
    return min(held.weapon.rof, weapons.rounds_left(table, held) or held.weapon.rof)


def overheats(table: Game, held: Wielded) -> bool:
    """A gun of ROF over 3 makes one reliability save in a turn, before it is fired in a second action."""
    user = table.get(held.user)
    fast_gun = held.weapon.use == "ranged" and held.weapon.rof > BURST
    if not (fast_gun and isinstance(user, Person) and table.clock.started):
        return False
    action_costs.update_turn(table, user.id, volleys=(*user.turn.volleys, held.key))
    if user.turn.volleys.count(held.key) != 1:
        return False
    return _strain(table, held)


def _strain(table: Game, held: Wielded) -> bool:
    """Whether the gun gives out, which costs the rest of the turn."""
    table.begin(f"{ref(held.user)}'s {held.weapon.name} runs hot")
    if weapons.holds_up(table, held):
        table.announce("it keeps firing")
        return False
    weapons.update_weapon(table, held, fault="overheated")
    action_costs.update_turn(table, held.user, spent_on="on an overheated gun")
    table.announce("it overheats")
    if held.weapon.reliability == "unreliable" and table.agree(None, "Does it blow up in their hand?", False):
        weapons.update_weapon(table, held, broken=True, fault="none")
        table.announce("and blows up")
        hit = weapons.hit_from(table, held, held.user)._replace(location="right arm")
        damage.deal(table, None, [hit.from_within()], about=held.user)
    return True


def spend_volley(table: Game, held: Wielded, rounds: int) -> int:
    """Returns the rounds fired, which is only the first if a fumble has stopped the gun."""
    fired = 1 if weapons.out_of_action(table, held) else rounds
    weapons.spend_rounds(table, held, fired)
    return fired


def warn_if_over_rof(table: Game, held: Wielded, rounds: int) -> None:
    if rounds > held.weapon.rof:
        table.warn(f"The {held.weapon.name}'s ROF is {held.weapon.rof}.")
