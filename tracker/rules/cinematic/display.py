"""What the window shows: each combatant's row, the marks on the map, and what is due."""

from collections.abc import Sequence

from tracker.core.combat import vehicles
from tracker.core.combat.overview import in_turns
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Chip, Due, Lane, Mark, Reading, Row, Segment, Tone, Track
from tracker.core.engine.hooks import Presenter
from tracker.core.roster.cells import part_of
from tracker.core.state.log import total
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, signed
from tracker.rules.cinematic.gunplay import lanes
from tracker.rules.cinematic.mechanics import armour, driving, saves, stats, vehicle_damage, weapons
from tracker.rules.cinematic.mechanics.areas import radius_of
from tracker.rules.cinematic.mechanics.cover import shield_body
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import CHOKED, DEAD, GRAPPLED, HELD, STUNNED, helpless
from tracker.rules.cinematic.model.gear import LOCATIONS, Weapon
from tracker.rules.cinematic.model.scene import Chase
from tracker.rules.cinematic.model.table import Game, people, vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.space import air

_BLOCKS: tuple[tuple[int, int, Tone], ...] = ((0, 4, "warn"), (4, 4, "hurt"), (8, 4, "bad"), (12, 28, "bad"))
_GRIPPING = {GRAPPLED: "Grappling", HELD: "Holding", CHOKED: "Choking"}
_STANCES = {"parry": "Parry ready", "dodge": "Dodge ready", "active dodge": "Dodging"}


def wound_tone(wounds: int) -> Tone:
    if wounds <= 4:
        return "warn"
    return "hurt" if wounds <= 8 else "bad"


def _turn_chips(sheet: Person) -> list[Chip]:
    turn, chips = sheet.turn, []
    if turn.stance:
        chips.append(Chip(_STANCES[turn.stance], "info"))
    if sheet.aim:
        chips.append(Chip(f"Aim +{sheet.aim}", "info"))
    if sheet.luck_ready:
        chips.append(Chip(f"LUCK +{sheet.luck_ready}", "good", "Goes onto their next roll."))
    if turn.declared > 1:
        chips.append(Chip(f"{turn.used} of {turn.declared} actions"))
    elif turn.used:
        chips.append(Chip(count(turn.used, "action")))
    elif turn.spent_on and turn.stance != "active dodge":
        chips.append(Chip("Turn spent", tip=f"Spent {turn.spent_on}."))
    return chips


def _grip_chips(table: Game, sheet: Person) -> list[Chip]:
    """A chip for their human shield and for each grip. Of grips on the shield, only a choke is shown."""
    shield = shield_body(table, sheet.cover)
    chips = [Chip(f"Shield: {ref(shield)}", "info", "Takes a roll on each of their turns.")] if shield else []
    return chips + [
        Chip(f"{_GRIPPING[grip.name]} {victim.ref}", "info")
        for victim in table.encounter.combatants.values()
        for grip in victim.conditions
        if grip.source == sheet.id and grip.name in _GRIPPING and (victim.id != shield or grip.name == CHOKED)
    ]


def _state_chips(table: Game, sheet: Person) -> list[Chip]:
    chips = [Chip(f"{w.name} {w.fault}", "warn") for w in sheet.weapons if w.fault != "none"]
    chips += [Chip(f"{c.name} useless", "bad") for c in sheet.cyberware if not c.left]
    if sheet.concussion:
        chips.append(Chip(f"Concussion {sheet.concussion}", "warn", "Counts as wounds for stun saves only."))
    if sheet.fresh_rads >= 1 and table.chart("radiation sickness").at(int(sheet.fresh_rads)).whole("From"):
        check = Call(verb="radiation sickness", values={"who": sheet.id})
        chips.append(
            Chip(f"{sheet.fresh_rads:.0f} rads", "bad", "Click to roll for radiation sickness.", check)
        )
    chips += air.cabin_chips(table)
    if sheet.height:
        chips.append(Chip(f"{sheet.height} m up"))
    if lane := table.scene.lanes.get(sheet.id):
        chips.append(Chip(lane.kind.capitalize(), "info"))
    return chips


def person_row(table: Game, sheet: Person) -> Row:
    turn, wound = sheet.turn, None
    if sheet.wounds:
        level = stats.level_at(table, sheet.wounds)
        wound = Chip(level.name, wound_tone(sheet.wounds), count(sheet.wounds, "wound"))
    chips = [Chip(f"No {limb}", "bad") for limb in sheet.missing]
    health = "Hurt" if sheet.wounds <= 8 else "Badly hurt"
    gauge = [Segment(min(1, max(0, (sheet.wounds - at) / size)), tone) for at, size, tone in _BLOCKS]
    return Row(
        tuple(gauge),
        (*chips, *_grip_chips(table, sheet), *_state_chips(table, sheet), *_turn_chips(sheet)),
        health=health if sheet.wounds else "Unhurt",
        spent=turn.used >= turn.declared or bool(turn.spent_on) or helpless(sheet),
        wound=wound,
    )


def person_brief(table: Game, sheet: Person) -> str:
    if stats.dead(sheet) or sheet.out == DEAD:
        return DEAD
    head, torso, arm, leg = (
        armour.sp_now(table, sheet, at) for at in ("head", "torso", "right arm", "right leg")
    )
    return f"{stats.level_at(table, sheet.wounds).name} · SP head {head}, torso {torso}, arm {arm}, leg {leg}"


def _rounds(gun: Weapon) -> str:
    spare = f", {sum(gun.magazines.values())} spare" if gun.spare else ""
    return f"{gun.loaded}/{gun.capacity}{spare}"


def _ammunition(sheet: Person | Vehicle) -> list[Reading]:
    return [Reading("ammunition", gun.name, _rounds(gun)) for gun in sheet.weapons if gun.capacity]


def person_readings(table: Game, sheet: Person) -> list[Reading]:
    level = stats.level_at(table, sheet.wounds).name
    worn = ((at, armour.sp_now(table, sheet, at)) for at in LOCATIONS)
    return [
        Reading("wounds", "Wounds", f"{sheet.wounds} ({level})" if sheet.wounds else "0"),
        *(_armour_reading(at, sp) for at, sp in worn if sp or sheet.ablation.get(at)),
        *_ammunition(sheet),
        Reading("other", "LUCK", str(sheet.luck_left)),
    ]


def vehicle_readings(table: Game, craft: Vehicle) -> list[Reading]:
    return [
        Reading("wounds", "SDP", f"{craft.left('body')}/{craft.sdp}"),
        Reading("armour", "Front", f"SP {vehicle_damage.sp_now(table, craft, 'front')}"),
        *_ammunition(craft),
    ]


def vehicle_chips(table: Game, craft: Vehicle) -> list[Chip]:
    chips = [Chip(f"No {limb}", "bad") for limb in craft.dead_limbs]
    if runner := driving.runner_of(table, craft.id):
        if runner.advantage:
            chips.append(Chip("Advantage", "good", "+5 to initiative, and weapons up to 90° off bear."))
        if runner.manoeuvre:
            chips.append(Chip(runner.manoeuvre, "info", "Declared for the next turn."))
    if craft.control:
        chips.append(Chip("Spinning" if craft.control == "spinning" else "Out of control", "bad"))
    if craft.immobile:
        chips.append(Chip("Immobilised", "bad"))
    elif lost := total(craft.handling_terms) - craft.handling:
        chips.append(Chip(f"Handling {signed(lost)}", "warn", "From damage to the motive gear or engine."))
    if craft.engine_crippled and craft.left("body") and not craft.large:
        chips.append(Chip("Fuel may explode", "bad", "1 in 10, each time that the engine is hit."))
    return chips


def vehicle_row(table: Game, craft: Vehicle) -> Row:
    lost = 1 - craft.left("body") / craft.sdp
    if craft.large:
        lost = max(lost, 0.5 if craft.immobile else 0, 0.25 if craft.damage else 0)
    health = "Damaged" if lost < 0.5 else "Badly damaged"
    return Row(
        tuple(Segment(min(1, max(0, 4 * lost - index)), block[2]) for index, block in enumerate(_BLOCKS)),
        tuple(vehicle_chips(table, craft)),
        health=health if lost else "Undamaged",
    )


def vehicle_brief(table: Game, craft: Vehicle) -> str:
    if craft.large:
        armour_value = vehicle_damage.armour_value(table, craft, "front")
        return f"Armour Value {armour_value} · Body Value {vehicle_damage.body_value(craft)}"
    return f"SP {vehicle_damage.sp_now(table, craft, 'front')} · SDP {craft.left('body')} of {craft.sdp}"


def _rolls_due(table: Game) -> list[Due]:
    each_turn = table.settings.death_saves == "each turn"
    death = ("next turn", 1) if each_turn else ("next round", 4 - table.clock.turn)
    due = []
    for sheet in people(table):
        if sheet.has(STUNNED) and not table.out(sheet.id):
            due.append(Due(f"{sheet.ref}: stun save", "next turn", 1))
        if sheet.wounds and saves.dying(table, sheet.id):
            due.append(Due(f"{sheet.ref}: death save", *death))
    loose = (c for c in table.everyone() if isinstance(c, Vehicle) and c.control)
    return due + [Due(f"{craft.ref}: control roll", "next turn", 1) for craft in loose]


def _scene_marks(table: Game) -> list[Mark]:
    scene, space = table.scene, table.space
    ground = [
        Mark("area", space.outline(zone), terrain.capitalize(), "plain", overlay="Terrain", public=True)
        for zone, terrain in scene.terrain.items()
        if space.has(zone)
    ]
    swept = [lanes.mark_of(gunner, lane) for gunner, lane in scene.lanes.items() if lane.outline]
    charges = [
        Mark("badge", (c.at,), f"{c.explosive} × {c.units}", "bad") for c in scene.charges.values() if c.at
    ]
    shells = []
    for shell in scene.shells:
        if shell.at:
            label = f"{shell.weapon.name} {in_turns(table, shell.due - table.clock.tick)}"
            shells.append(Mark("circle", (shell.at,), label, "warn", radius_of(shell.weapon)))
    return [*ground, *air.marks(table), *swept, *charges, *shells]


def _scene_events(table: Game) -> list[Due]:
    scene, tick = table.scene, table.clock.tick
    # The list is cut short from the end, so those who are dying come first.
    timed = [(what, tick + turns - 1) for what, turns in air.suffering(table)]
    timed += [
        (f"{shell.weapon.name} {'lands' if shell.weapon.bomb else 'shell lands'}", shell.due)
        for shell in scene.shells
    ]
    timed += [(f"{c.explosive} goes off", c.due) for c in scene.charges.values() if c.due is not None]
    timed += [(what, tick + turns - 1) for what, turns in air.forecast(table)]
    if scene.chase:
        timed.append((f"The {scene.chase.kind}: drivers roll", tick + 1))
    due = [Due(what, _when(table, max(0, at - tick)), max(0, at - tick)) for what, at in timed]
    firing = (who for who, lane in scene.lanes.items() if lane.kind != "fire corridor")
    return due + [Due(f"{ref(who)} stops firing", "their turn", 1) for who in firing]


def _armour_reading(location: str, sp: int) -> Reading:
    initials = "".join(word[0] for word in location.split()).upper()
    return Reading("armour", location.capitalize(), f"SP {sp}", f"{initials} {sp}")


def _when(table: Game, turns: int) -> str:
    return in_turns(table, turns) if turns < 40 else f"in {round(turns / 20)} min"


def _track(table: Game, chase: Chase) -> Track:
    front, rows = max(runner.at for runner in chase.runners.values()), []
    for who, runner in chase.runners.items():
        craft = vehicle(table, who)
        driver = vehicles.driver_of(table, craft)
        words = [f"{craft.speed} mph", f"{ref(driver)} drives" if driver else ""]
        words += [
            chip.text.lower() for chip in vehicle_chips(table, craft) if chip.tone in ("info", "good", "bad")
        ]
        rows.append(Lane(who, front - runner.at, tuple(filter(None, words))))
    goal = f" · {max(0, chase.finish - front)} m to the finish" if chase.finish else ""
    verbs = (
        ("drive", "Speed and move"),
        ("declare moves", "Everyone's moves"),
        ("crash", "Ram or crash"),
        ("end chase", "Break off"),
    )
    return Track(f"{chase.kind.capitalize()} · {chase.ground.lower()}{goal}", tuple(rows), verbs)


class CinematicPresenter(Presenter[Game]):
    def row(self, table: Game, who: Id) -> Row:
        sheet = table.get(who)
        return person_row(table, sheet) if isinstance(sheet, Person) else vehicle_row(table, sheet)

    def brief(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        if isinstance(sheet, Person):
            return person_brief(table, sheet)
        return vehicle_brief(table, sheet)

    def readings(self, table: Game, sheet: Person | Vehicle) -> Sequence[Reading]:
        return person_readings(table, sheet) if isinstance(sheet, Person) else vehicle_readings(table, sheet)

    def plates(self, table: Game, sheet: Person | Vehicle) -> dict[str, str]:
        if not isinstance(sheet, Person):
            return {}
        return {
            at: part_of(armour.sp_now(table, sheet, at), armour.full_sp(table, sheet, at)) for at in LOCATIONS
        }

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return [
            Option(held.key, f"{held.key}  {held.weapon.status}".rstrip())
            for held in weapons.within_reach(table, who)
        ]

    def coming_up(self, table: Game) -> Sequence[Due]:
        return [*_rolls_due(table), *_scene_events(table)]

    def marks(self, table: Game, selected: Id | None) -> Sequence[Mark]:
        return _scene_marks(table)

    def track(self, table: Game) -> Track | None:
        return _track(table, table.scene.chase) if table.scene.chase else None
