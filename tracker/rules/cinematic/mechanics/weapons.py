"""The weapon that someone is using, which may be mounted on their vehicle, and their PRIME with it."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs as economy
from tracker.rules.cinematic.mechanics import stats
from tracker.rules.cinematic.model.combatant import ZERO_GEE_COMBAT, Person
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.game import Game, cease_fire, crew, ride
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.vehicle import Vehicle

BARE_HANDS = Weapon(name="Bare hands", use="melee", skill="Brawling", damage="1d6/2", damage_type="blunt")


class Wielded(NamedTuple):
    key: str
    weapon: Weapon
    owner: Id
    user: Id
    """Who rolls: the owner, or the gunner of a mounted weapon."""


def _gunner(table: Game, craft: Vehicle) -> Id:
    """Whoever is acting, else a passenger, else the driver; the vehicle itself if nobody is fit to."""
    able = [c.id for c in crew(table, craft.id) if not (helpless(c) or table.out(c.id))]
    return min(able, key=lambda who: (not table.acting(who), who == craft.driver), default=craft.id)


def within_reach(table: Game, who: Id) -> list[Wielded]:
    """The one in hand first."""
    sheet = table.get(who)
    if isinstance(sheet, Vehicle):
        return [Wielded(w.name, w, who, _gunner(table, sheet)) for w in sheet.weapons]
    craft = ride(table, who)
    arms = [Wielded(weapon.name, weapon, who, who) for weapon in sheet.weapons]
    arms += [Wielded(f"Mounted {w.name}", w, craft.id, who) for w in craft.weapons] if craft else []
    arms.append(Wielded(BARE_HANDS.name, BARE_HANDS, who, who))
    return sorted(arms, key=lambda held: (held.weapon.fault == "dropped", held.key != sheet.wielding))


def weapon_options(table: Game, values: Values) -> list[Option]:
    if not table.has(values.get("who")):
        return []
    return [
        Option(held.key, held.key + held.weapon.label.removeprefix(held.weapon.name))
        for held in within_reach(table, values["who"])
    ]


WeaponChoice = Annotated[str | None, Pick(weapon_options), Field(title="Weapon")]


def in_hand(table: Game, values: Values) -> Weapon | None:
    """For deciding what to offer."""
    arms = within_reach(table, values["who"])
    held = next((held for held in arms if values.get("weapon") in (None, held.key)), None)
    return held.weapon if held else None


def suits(weapon: Weapon, use: str) -> bool:
    if use == "loaded":
        return weapon.capacity > 0 and weapon.use != "thrown"
    return use == ("bomb" if weapon.bomb else "area" if weapon.area else weapon.use)


def wield(table: Game, who: Id, key: str | None, use: str) -> Wielded:
    """The weapon named, or else the first to hand that suits `use`: ranged, melee, area, bomb or loaded."""
    fitting = (h for h in within_reach(table, who) if key in (None, h.key) and suits(h.weapon, use))
    if held := next(fitting, None):
        return held
    wanted = {"ranged": "gun", "melee": "melee weapon", "area": "grenade", "loaded": "weapon to reload"}.get(
        use, use
    )
    raise Refusal(f"{ref(who)} has no {wanted}" + (f" called {key}." if key else "."))


def update_weapon(table: Game, held: Wielded, **changes: Any) -> None:
    weapons = table.get(held.owner).weapons
    table.update(held.owner, weapons=[w.but(**changes) if w.name == held.weapon.name else w for w in weapons])
    silence(table)


def lane_gun(table: Game, gunner: Id) -> Wielded | None:
    """The gun that covers their strip of ground, if it still can."""
    lane = table.scene.lanes.get(gunner)
    held = next((held for held in within_reach(table, gunner) if lane and held.key == lane.weapon), None)
    return None if held is None or out_of_action(table, held) else held


def silence(table: Game) -> None:
    """A strip of fire lasts only as long as its gun and its gunner do."""
    for gunner, lane in table.scene.lanes.items():
        if lane_gun(table, gunner) is None:
            cease_fire(table, gunner)
            table.step(f"{ref(gunner)}'s {lane.kind}", text="ends")


def check_fit(table: Game, held: Wielded) -> None:
    if held.weapon.broken:
        raise Refusal(f"{ref(held.owner)}'s {held.weapon.name} is broken.")
    if held.weapon.fault != "none":
        table.warn(f"{ref(held.owner)}'s {held.weapon.name} is {held.weapon.fault}.")


def draw(table: Game, held: Wielded) -> None:
    check_fit(table, held)
    if held.weapon.fault != "none":
        update_weapon(table, held, fault="none")
    if isinstance(table.get(held.user), Person):
        table.update(held.user, wielding=("" if held.owner == held.user else "Mounted ") + held.weapon.name)


def as_it_is(table: Game, held: Wielded) -> Weapon:
    """The weapon after what has happened to it since it was taken up."""
    return next((w for w in table.get(held.owner).weapons if w.name == held.weapon.name), held.weapon)


def out_of_action(table: Game, held: Wielded) -> bool:
    weapon = as_it_is(table, held)
    return weapon.broken or weapon.fault != "none" or helpless(table.get(held.user))


def rounds_left(table: Game, held: Wielded) -> int | None:
    """None if they are not counted."""
    owner, weapon = table.get(held.owner), as_it_is(table, held)
    return weapon.loaded if weapon.capacity and not owner.left_to_player else None


def check_rounds(table: Game, held: Wielded, rounds: int) -> None:
    left = rounds_left(table, held)
    if left is None:
        return
    if not left:
        raise Refusal(f"{ref(held.owner)}'s {held.weapon.name} is empty.")
    if rounds > left:
        raise Refusal(
            f"{ref(held.owner)}'s {held.weapon.name} has only {left} left, and that takes {rounds}."
        )


def spend_rounds(table: Game, held: Wielded, rounds: int) -> None:
    check_rounds(table, held, rounds)
    if (left := rounds_left(table, held)) is not None:
        update_weapon(table, held, loaded=left - rounds)


def prime_terms(table: Game, held: Wielded) -> list[Term]:
    user, weapon = table.get(held.user), held.weapon
    accuracy = [Term("WA", weapon.accuracy)] if weapon.accuracy else []
    if isinstance(user, Vehicle):
        return (
            [Term("Crew", user.crew_skill), *accuracy]
            if weapon.prime is None
            else [Term("PRIME", weapon.prime)]
        )
    reflexes = stats.stat_terms(table, user, "REF")
    if weapon.prime is not None:
        return [Term("PRIME", weapon.prime), *reflexes[1:]]
    skill = weapon.skill
    if weapon is BARE_HANDS and user.skill("Martial Arts") >= max(1, user.skill(skill)):
        skill = "Martial Arts"
    if weapon is BARE_HANDS and table.scene.zero_gee:
        skill = ZERO_GEE_COMBAT
    return [*reflexes, *stats.skill_terms(user, skill), *accuracy]


def attack_terms(table: Game, held: Wielded) -> list[Term]:
    """PRIME, and all that comes from the attacker's own state and footing."""
    user, craft = table.get(held.user), ride(table, held.user)
    terms = [*prime_terms(table, held), *stats.modifiers(user, "attack")]
    if isinstance(user, Person):
        terms += economy.penalties(user) + ([Term("Aim", user.aim)] if user.aim else [])
    if craft and craft.id == held.owner and not (craft.suit or held.weapon.bomb):
        terms.append(Term("Turret", 2) if held.weapon.in_turret else Term("Fixed mount", -4))
    if craft and craft.id != user.id:
        terms += stats.modifiers(craft, "attack")
    return terms
