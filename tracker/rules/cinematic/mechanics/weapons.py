"""The weapon that someone is using, which may be mounted on their vehicle, and their PRIME with it."""

from typing import Any, Literal, NamedTuple

from tracker.core.combat import vehicles
from tracker.core.combat.checks import passes
from tracker.core.combat.weapons import pick, swapped
from tracker.core.dice.questions import PASS_OR_FAIL, Roll
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, driving, stats
from tracker.rules.cinematic.mechanics.cover import shield_body
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.model.combatant import BRAWLING, MARTIAL_ARTS, ZERO_GEE_COMBAT, Person
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.gear import ARMS, Weapon
from tracker.rules.cinematic.model.table import Game, modifier, ride
from tracker.rules.cinematic.model.vehicle import Vehicle

BARE_HANDS = Weapon(name="Bare hands", use="melee", skill=BRAWLING, damage="1d6/2", damage_type="blunt")
SMARTGUN = "Smartgun"
DRAWING = "Drawing it"
BRAWLING_LEAD = 3
"""How much higher Brawling must be before it is worth giving up the Martial Arts damage bonus."""


Use = Literal["ranged", "melee", "area", "bomb", "loaded"]
"""What an action wants a weapon for."""
_WANTED = {"ranged": "gun", "melee": "melee weapon", "area": "grenade", "loaded": "weapon to reload"}


class Wielded(NamedTuple):
    key: str
    weapon: Weapon
    owner: Id
    user: Id
    """Who rolls: the owner, or the gunner of a mounted weapon."""
    skill: str = ""
    """The skill that they have chosen for bare hands, if any."""

    @property
    def hand_key(self) -> str:
        """What the user's sheet calls it while it is in their hand."""
        return self.weapon.name if self.owner == self.user else vehicles.mounted_name(self.weapon.name)


def within_reach(table: Game, who: Id) -> list[Wielded]:
    """The weapons that they can use, with the one in hand first."""
    sheet = table.get(who)
    if isinstance(sheet, Vehicle):
        return [Wielded(w.name, w, who, vehicles.gunner_of(table, sheet, helpless)) for w in sheet.weapons]
    craft = ride(table, who)
    arms = [Wielded(weapon.name, weapon, who, who) for weapon in sheet.weapons]
    if craft:
        arms += [Wielded(vehicles.mounted_name(w.name), w, craft.id, who) for w in craft.weapons]
    arms.append(bare_hands(who))
    return sorted(arms, key=lambda held: (held.weapon.fault == "dropped", held.key != sheet.wielding))


def bare_hands(who: Id, skill: str = "") -> Wielded:
    return Wielded(BARE_HANDS.name, BARE_HANDS, who, who, skill)


def find(table: Game, who: Id, key: str | None) -> Wielded | None:
    """The weapon within their reach that has this key."""
    return next((held for held in within_reach(table, who) if held.key == key), None)


def in_hand(table: Game, values: Values) -> Weapon | None:
    """The weapon picked on the action bar, or else the one that they hold."""
    arms = within_reach(table, values["who"])
    held = next((held for held in arms if values.get("weapon") in (None, held.key)), None)
    return held.weapon if held else None


def suits(weapon: Weapon, use: Use) -> bool:
    if use == "loaded":
        return weapon.capacity > 0 and weapon.use != "thrown"
    if weapon.bomb:
        return use == "bomb"
    return use == ("area" if weapon.area else weapon.use)


def wield(table: Game, who: Id, key: str | None, use: Use) -> Wielded:
    """The weapon named, or else the first to hand that suits `use`."""
    fitting = (h for h in within_reach(table, who) if key in (None, h.key) and suits(h.weapon, use))
    if held := next(fitting, None):
        return held
    raise Refusal(f"{ref(who)} has no {_WANTED.get(use, use)}" + (f" called {key}." if key else "."))


def update_weapon(table: Game, held: Wielded, **changes: Any) -> None:
    table.update(
        held.owner, weapons=swapped(table.get(held.owner).weapons, as_it_is(table, held).but(**changes))
    )
    silence(table)


def lane_gun(table: Game, gunner: Id) -> Wielded | None:
    """The gun that covers their strip of ground, if it still can."""
    lane = table.scene.lanes.get(gunner)
    held = find(table, gunner, lane.weapon) if lane else None
    return None if held is None or out_of_action(table, held) else held


def cease_fire(table: Game, who: Id) -> None:
    if who in table.scene.lanes:
        table.update_scene(
            lanes={gunner: lane for gunner, lane in table.scene.lanes.items() if gunner != who}
        )


def silence(table: Game) -> None:
    """End each lane of fire whose gun or gunner is out of action."""
    for gunner, lane in table.scene.lanes.items():
        if lane_gun(table, gunner) is None:
            cease_fire(table, gunner)
            table.step(f"{ref(gunner)}'s {lane.kind}", text="ends")


def check_fit(table: Game, held: Wielded) -> None:
    if held.weapon.broken:
        raise Refusal(f"{ref(held.owner)}'s {held.weapon.name} is broken.")
    if (user := _in_their_hands(table, held)) and not user.usable(ARMS):
        raise Refusal(f"{user.ref} has no arm to hold the {held.weapon.name} with.")
    if held.weapon.fault != "none":
        table.warn(f"{ref(held.owner)}'s {held.weapon.name} is {held.weapon.fault}.")


def _in_their_hands(table: Game, held: Wielded) -> Person | None:
    """The person who carries it; None for bare hands and mounted weapons."""
    user = table.get(held.user)
    carried = held.owner == held.user and held.weapon is not BARE_HANDS
    return user if carried and isinstance(user, Person) else None


def must_draw(table: Game, held: Wielded) -> bool:
    """Whether taking it up is an action. Until they have used a weapon, any may be the one in hand."""
    user = _in_their_hands(table, held)
    if user is None or not (table.clock.started and table.settings.drawing_is_an_action):
        return False
    return user.wielding != held.key and find(table, user.id, user.wielding) is not None


def draw(table: Game, held: Wielded) -> None:
    check_fit(table, held)
    if held.weapon.fault != "none":
        update_weapon(table, held, fault="none")
    if isinstance(table.get(held.user), Person):
        table.update(held.user, wielding=held.hand_key)


def as_it_is(table: Game, held: Wielded) -> Weapon:
    """The weapon's current state on its owner's sheet; `held.weapon` may be stale."""
    return pick(table.get(held.owner).weapons, held.weapon.name) or held.weapon


def out_of_action(table: Game, held: Wielded) -> bool:
    weapon = as_it_is(table, held)
    return weapon.broken or weapon.fault != "none" or helpless(table.get(held.user))


def rounds_left(table: Game, held: Wielded) -> int | None:
    """The rounds in the weapon, or None if its ammunition is not counted."""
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


def uses_martial_arts(table: Game, user: Person, held: Wielded) -> bool:
    """Whether the blow gains the Martial Arts damage bonus."""
    if held.weapon is not BARE_HANDS:
        return held.weapon.prime is None and held.weapon.skill == MARTIAL_ARTS
    if held.skill:
        return held.skill == MARTIAL_ARTS
    art = user.skill(MARTIAL_ARTS)
    return art > 0 and (table.scene.zero_gee or user.skill(BRAWLING) < art + BRAWLING_LEAD)


def skill_used(table: Game, user: Person, held: Wielded) -> str:
    if table.scene.zero_gee and held.weapon.skill in (MARTIAL_ARTS, BRAWLING):
        return ZERO_GEE_COMBAT
    return MARTIAL_ARTS if uses_martial_arts(table, user, held) else held.weapon.skill


def prime_terms(table: Game, held: Wielded) -> list[Term]:
    user, weapon = table.get(held.user), held.weapon
    accuracy = [Term("WA", weapon.accuracy)] if weapon.accuracy else []
    if weapon.smart:
        accuracy.append(Term(SMARTGUN, modifier(table, SMARTGUN)))
    if isinstance(user, Vehicle):
        if weapon.prime is not None:
            return [Term("PRIME", weapon.prime)]
        return [Term("Crew", user.crew_skill), *accuracy]
    reflexes = stats.stat_terms(table, user, "REF")
    if weapon.prime is not None:
        return [Term("PRIME", weapon.prime), *reflexes[1:]]
    return [*reflexes, *stats.skill_terms(user, skill_used(table, user, held)), *accuracy]


def attack_terms(table: Game, held: Wielded) -> list[Term]:
    """PRIME, and all that comes from the attacker's own state and footing."""
    user, craft = table.get(held.user), ride(table, held.user)
    terms = [*prime_terms(table, held), *stats.modifiers(user, "attack")]
    if isinstance(user, Person):
        terms += action_costs.penalties(user)
        if must_draw(table, held):
            terms.append(Term(DRAWING, action_costs.cost_of_one_more(user)))
        if user.aim and held.hand_key == within_reach(table, user.id)[0].key:
            terms.append(Term("Aim", user.aim))
        if held.weapon.two_handed and _in_their_hands(table, held) and user.usable(ARMS) < len(ARMS):
            terms.append(Term("One arm", -3))
    if craft and craft.id == held.owner and not (craft.suit or held.weapon.bomb):
        terms.append(Term("Turret", 2) if held.weapon.in_turret else Term("Fixed mount", -4))
    if craft and craft.id != user.id:
        terms += stats.modifiers(craft, "attack")
    return terms


def holds_up(table: Game, held: Wielded) -> bool:
    most = table.chart("reliability").named(held.weapon.reliability).whole("Passes on up to")
    hint = f"Needs {most} or under."
    rolled = table.roll(
        Roll(held.user, "for reliability", kind="save", hint=hint, calls=PASS_OR_FAIL, faces_only=True)
    )
    passed = passes(rolled, rolled.value <= most)
    why = (
        f"d10 {rolled.value} against {most} ({held.weapon.reliability})"
        if rolled.called is None
        else "called"
    )
    table.step("Reliability", text=f"{why}: {'passed' if passed else 'failed'}", about=held.user)
    return passed


def as_fired(table: Game, held: Wielded) -> Weapon:
    """The weapon, marked as anti-vehicle if it is mounted on a large craft."""
    owner = table.get(held.owner)
    return held.weapon.but(anti_vehicle=True) if isinstance(owner, Vehicle) and owner.large else held.weapon


def hit_with(table: Game, weapon: Weapon, attacker: Id | None, target: Id) -> Hit:
    """One hit from the weapon, on a location still to be rolled. Every weapon's hit starts here."""
    laced = weapon.payload and weapon.use == "ranged" and weapon.ammunition == "standard"
    cover = table.board.covers.get(table.get(target).cover or "")
    # With no map, whoever is near enough to strike has come round the cover. A human shield turns with them.
    stepped_round = weapon.use == "melee" and cover and cover.at is None and not shield_body(table, cover.id)
    return Hit(
        target,
        weapon.damage,
        weapon.damage_type,
        weapon.piercing,
        facing=driving.facing_shown(table, attacker, target),
        attacker=attacker,
        origin=table.position(attacker) if attacker else None,
        cover=False if stepped_round else None,
        payload=weapon.payload,
        ammunition="dart" if laced else weapon.ammunition,
        special=weapon.special,
        anti_vehicle=weapon.anti_vehicle,
        rated=weapon.damage,
        varies=weapon.varies,
    )


def hit_from(table: Game, held: Wielded, target: Id) -> Hit:
    return hit_with(table, as_fired(table, held), held.user, target)
