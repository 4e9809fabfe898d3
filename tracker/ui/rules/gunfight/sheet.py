"""A unit's sheet."""

from tracker.core.combat.gas import payload_name
from tracker.core.combat.weapons import pick, swapped
from tracker.core.engine.action import Action
from tracker.core.state.log import total
from tracker.core.text.wording import signed
from tracker.rules.gunfight import explosives
from tracker.rules.gunfight.actions import medical
from tracker.rules.gunfight.actions.gear import Reload
from tracker.rules.gunfight.actions.medical import SetInjury, UseItem
from tracker.rules.gunfight.display import health_tone
from tracker.rules.gunfight.explosives import Throw
from tracker.rules.gunfight.mechanics import action_costs, attack
from tracker.rules.gunfight.model.combatant import BANDS, STATS, Unit
from tracker.rules.gunfight.model.conditions import CONCUSSION, FRACTURE, ORGAN_DAMAGE, TRAUMA
from tracker.rules.gunfight.model.gear import Area, Armour, Grenade, Weapon
from tracker.rules.gunfight.model.table import Game
from tracker.ui.panels.sheet.panel import HitField
from tracker.ui.panels.sheet.rule_set_ui import SheetView
from tracker.ui.rules.gunfight.widgets import Allowance, Pack, Plates, TurnTrack
from tracker.ui.session import Session
from tracker.ui.widgets.basics import Line, column, heading, label, row
from tracker.ui.widgets.sheet_widgets import (
    Bar,
    Bars,
    GearLine,
    GearList,
    Tile,
    Tiles,
    number_tile,
    weapon_line,
)

_NUMBERS = {
    "STR": ("strength", "Strength: throws grenades."),
    "DEX": ("dexterity", "Dexterity: Reaction Checks, Hit Rolls and melee."),
    "INT": ("intellect", "Intellect: surgery and most skills."),
    "VIT": ("vitality", "Vitality."),
    "FORT": ("fortitude", "Fortitude: resists gas."),
    "VIS": ("visibility", "Visibility: what a Hit Roll must reach."),
}
_INJURIES = {
    "Fracture": (FRACTURE, "1 damage for each when they move."),
    "Muscular": (TRAUMA, "−1 Move Pool for each."),
    "Concussion": (CONCUSSION, "−1 to Hit Rolls and Intellect checks for each."),
    "Organ": (ORGAN_DAMAGE, "1 damage for each as their turn starts."),
}
_USES: dict[str, tuple[type[Action], str]] = {
    "ammunition": (Reload, "ammo"),
    "grenades": (Throw, "grenade"),
    "items": (UseItem, "item"),
}
_MOST_AT_FIRST, _POINTS_AT_FIRST = 7, 23


def _arm(unit: Unit, weapon: Weapon) -> GearLine:
    held = weapon is unit.in_hand
    state = "In hand." if held else "Click to pick it; switching may cost an action."
    if not weapon.gun:
        tip = f"{weapon.damage} in melee. {state}"
        return GearLine(weapon.name, weapon.name, f"{weapon.damage} · melee", tip, in_hand=held)
    words = f"{weapon.calibre}, loaded with {weapon.ammo}. Fires {', '.join(weapon.modes)}. {state}"
    detail = f"AP {weapon.ap} · {weapon.damage} · {weapon.calibre}"
    return weapon_line(weapon.name, detail, words, weapon.loaded, weapon.capacity, held)


def _injury_tile(unit: Unit, name: str, injury: str, effect: str) -> Tile:
    n = unit.stacks(injury)
    return Tile(name, str(n or "–"), f"{injury}: {effect}", "hurt" if n else "plain", n, injury)


def _blast(grenade: Grenade) -> str:
    harms = (grenade.damage != "0" and grenade.damage, grenade.fir and f"FIR {grenade.fir}")
    gas = grenade.gas and payload_name(grenade.gas).lower()
    return " · ".join(str(part) for part in (*harms, gas, f"{grenade.radius} ft") if part)


def _pack_line(field: str, name: str, detail: str, count: int) -> GearLine:
    """Its key is the sheet's field that lists it, and its name."""
    tip, tone = f"{detail}. Click to use it.", "text" if count else "plain"
    return GearLine((field, name), name, detail, tip, count, f"×{count}", tone=tone)


def _carried(unit: Unit) -> tuple[GearLine, ...]:
    return (
        *(_pack_line("ammunition", a.name, f"AP {a.ap} · {a.damage}", a.count) for a in unit.ammunition),
        *(_pack_line("grenades", g.name, _blast(g), g.count) for g in unit.grenades),
        *(_pack_line("items", item.name, medical.effects_of(item), item.count) for item in unit.items),
    )


def _to_hit(table: Game, unit: Unit) -> str:
    gun = unit.in_hand
    if gun is None or not gun.gun:
        return ""
    each = (
        f"{band.capitalize()} {signed(total(attack.own_terms(table, unit, gun, band)))}" for band in BANDS
    )
    return "To Hit: " + " · ".join(each)


def _past_the_limits(unit: Unit) -> bool:
    stats = [getattr(unit, stat) for stat in STATS]
    return unit.player and (sum(stats) > _POINTS_AT_FIRST or max(stats) > _MOST_AT_FIRST or min(stats) < 2)


class UnitSheet(SheetView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles = Tiles(self.set_value)
        self.health = Bars(self._set_health, "Health")
        self.turn = TurnTrack(self._set_left)
        self.plates = Plates(self._set_armour)
        self.injuries = Tiles(self._set_injury, "Injuries")
        help = "One round's damage before armour, such as 4 ap=2 or 1d6 head. 5 direct skips armour."
        self.hit = HitField(self, "4 ap=2, 1d6 head or 5 direct", help)
        self.to_hit, self.throws = Line(12, right=True), Line(12, "plain", right=True)
        self.weapons = GearList(self._set_loaded, self.draw_weapon)
        self.pack = Pack(lambda key, count: self._change_gear(*key, count=count), lambda key: self._use(*key))
        self.skills = label(size=12, tone="plain", wrap=True)
        self.limits = label("A new character has 23 points in stats of 2 to 7.", 12, "warn", wrap=True)
        body = (self.tiles, self.health, self.turn, self.plates, self.injuries)
        weapons = (row(heading("Weapons"), self.to_hit), self.weapons)
        carried = (row(heading("Carried"), self.throws), self.pack)
        self.setLayout(column(*body, self.hit.labelled(), *weapons, *carried, self.skills, self.limits))

    @property
    def unit(self) -> Unit:
        unit: Unit = self.session.table.get(self.who)
        return unit

    def refresh(self) -> None:
        table, unit = self.session.table, self.unit
        tiles = (
            number_tile(name, getattr(unit, field), tip, field) for name, (field, tip) in _NUMBERS.items()
        )
        self.tiles.present(tuple(tiles))
        self.health.present((Bar("Health", unit.health, unit.full_health, "Down at 0.", health_tone(unit)),))
        self.turn.present(self._allowance(table, unit))
        self.plates.present((("helmet", unit.worn("helmet")), ("body", unit.worn("body"))))
        self.injuries.present(tuple(_injury_tile(unit, name, *about) for name, about in _INJURIES.items()))
        self.to_hit.say(_to_hit(table, unit))
        self.weapons.present(tuple(_arm(unit, weapon) for weapon in unit.weapons))
        self.throws.say(f"Throws {explosives.throwing_range(table, unit)} ft" if unit.grenades else "")
        self.pack.present(_carried(unit))
        traits = [f"{name} {level}" for name, level in unit.skills.items()]
        traits += [f"{band.capitalize()} proficiency" for band in unit.proficient]
        if unit.sealed:
            traits.append("Sealed")
        self.skills.setText(" · ".join(trait.replace(" ", "\u00a0") for trait in traits) or "No skills")
        self.limits.setVisible(_past_the_limits(unit))

    @staticmethod
    def _allowance(table: Game, unit: Unit) -> Allowance:
        actions, pool = table.figure("Actions a turn"), action_costs.move_pool(unit)
        if not table.acting(unit.id):
            return Allowance((actions, actions), (pool, pool), live=False)
        return Allowance(
            (action_costs.actions_left(table, unit), actions), (action_costs.move_left(unit), pool), live=True
        )

    def _set_health(self, key: None, health: int) -> None:
        """Set Health. A number above the maximum raises the maximum."""
        full = max(self.unit.full_health, health)
        self.change(full_health=full, damage=full - max(0, health))

    def _set_left(self, what: str, left: int) -> None:
        if what == "actions":
            spent = {"actions": self.session.table.figure("Actions a turn") - left}
        else:
            spent = {"moved": action_costs.move_pool(self.unit) - left}
        self.change(turn=self.unit.turn.model_dump() | spent)

    def _set_armour(self, area: Area, field: str, value: int) -> None:
        worn = self.unit.worn(area)
        piece = worn or Armour(name="Helmet" if area == "helmet" else "Body armour", area=area)
        full = max(piece.full_durability, value if field == "durability" else 0)
        piece = piece.model_copy(update={field: value, "full_durability": full})
        self.change(armour=swapped(self.unit.armour, piece) if worn else (*self.unit.armour, piece))

    def _set_injury(self, injury: str, stacks: int) -> None:
        self.session.do(SetInjury, who=self.who, name=injury, stacks=stacks)

    def _use(self, field: str, name: str) -> None:
        kind, choice = _USES[field]
        self.session.arm(kind, self.who, **{choice: name})

    def _set_loaded(self, name: str, rounds: int) -> None:
        self._change_gear("weapons", name, loaded=rounds)

    def _change_gear(self, field: str, name: str, **changes: int) -> None:
        """The edit checks the number, so that a bad one is refused in words."""
        pieces = getattr(self.unit, field)
        if piece := pick(pieces, name):
            self.change(**{field: swapped(pieces, piece.model_copy(update=changes))})
