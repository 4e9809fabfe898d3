"""Reloading, clearing a jam, picking up a weapon, and switching cyberware."""

from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.combat.weapons import WeaponChoice, pick, swapped
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, weapons
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.game import Game, is_person, person
from tracker.rules.cinematic.model.gear import Fault


def _implants(table: Game, values: Values) -> list[Option]:
    fitted = person(table, values["who"]).cyberware if is_person(table, values.get("who")) else ()
    return [Option(c.name, f"{c.name} ({'on' if c.on else 'off'})") for c in fitted]


class Switch(Personal):
    verb = "switch"
    aliases = ("switches",)
    words = ("implant",)
    title = "Switch cyberware"
    help = "On if it is off, and off if it is on. Clicking it on the sheet does the same."
    shown = "row"
    group = "Sheet"
    edit = True
    implant: Annotated[str, Pick(_implants), Field(title="Cyberware")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_implants(table, values))

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        chosen = pick(sheet.cyberware, self.implant)
        if chosen is None:
            raise Refusal(f"{sheet.ref} has no {self.implant}.")
        on = not chosen.on
        table.update(self.who, cyberware=swapped(sheet.cyberware, chosen.but(on=on)))
        table.begin(f"{sheet.ref} switches {'on' if on else 'off'} their {self.implant}", public=sheet.player)


class Draw(Personal):
    verb = "draw"
    aliases = ("draws",)
    words = ("weapon",)
    title = "Draw the weapon"
    help = "Takes an action. Attacking with a weapon that is not in hand draws it too, as the first of two."
    group = "Attacks"
    switches_weapon = True
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        others = weapons.within_reach(table, values["who"])[1:]
        return super().offered(table, values) and any(held.key == values.get("weapon") for held in others)

    def run(self, table: Game) -> None:
        arms = weapons.within_reach(table, person(table, self.who).id)
        held = next((held for held in arms if held.key == self.weapon), None)
        if held is None:
            raise Refusal(f"Say which weapon {ref(self.who)} draws.")
        if weapons.must_draw(table, held):
            action_costs.spend_action(table, self.who)
        if held is not arms[0]:
            table.update(self.who, aim=0)
        weapons.draw(table, held)
        table.begin(f"{ref(self.who)} readies their {held.weapon.name}")


class Reload(Action):
    verb = "reload"
    aliases = ("reloads",)
    words = ("weapon",)
    title = "Reload"
    help = "Takes the whole turn."
    shown = "bar"
    group = "Attacks"
    key = "R"
    who: Who
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapons.suits(weapon, "loaded")

    def run(self, table: Game) -> None:
        held = weapons.wield(table, self.who, self.weapon, "loaded")
        if weapons.rounds_left(table, held) == held.weapon.capacity:
            raise Refusal(f"{ref(held.owner)}'s {held.weapon.name} is already full.")
        action_costs.spend_turn(table, held.user, "reloading")
        weapons.draw(table, held)
        weapons.update_weapon(table, held, loaded=held.weapon.capacity)
        table.begin(f"{ref(self.who)} reloads their {held.weapon.name}")


_JAMS: tuple[Fault, ...] = ("jammed", "overheated")


def _faulty(table: Game, values: Values, faults: tuple[Fault, ...]) -> list[Option]:
    held = weapons.within_reach(table, values["who"])
    return [Option(h.key, h.key) for h in held if h.weapon.fault in faults and not h.weapon.broken]


class Remedy(Action):
    faults: ClassVar[tuple[Fault, ...]]
    words = ("which",)
    group = "Attacks"
    who: Who
    which: str | None = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_faulty(table, values, cls.faults))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["which"] if _faulty(table, values, cls.faults)[1:] else []

    def faulty(self, table: Game) -> Wielded:
        for held in weapons.within_reach(table, self.who):
            if held.weapon.fault in self.faults and self.which in (None, held.key):
                return held
        raise Refusal(f"{ref(self.who)} has no {self.faults[0]} weapon.")


class ClearJam(Remedy):
    verb = "unjam"
    aliases = ("unjams",)
    title = "Clear a jam"
    help = "Takes the whole turn. An overheated gun also needs a reliability save."
    faults = _JAMS
    which: Annotated[str | None, Pick(lambda t, v: _faulty(t, v, _JAMS)), Field(title="Gun")] = None

    def run(self, table: Game) -> None:
        held = self.faulty(table)
        action_costs.spend_turn(table, held.user, "clearing a jam")
        table.begin(f"{ref(self.who)} works on their {held.weapon.name}")
        cleared = held.weapon.fault == "jammed" or weapons.holds_up(table, held)
        if cleared:
            weapons.update_weapon(table, held, fault="none")
        table.announce("cleared" if cleared else "still too hot")


class PickUp(Remedy):
    verb = "pick up"
    aliases = ("picks up",)
    title = "Pick up a weapon"
    help = "Takes an action."
    faults = ("dropped",)
    which: Annotated[str | None, Pick(lambda t, v: _faulty(t, v, ("dropped",))), Field(title="Weapon")] = None

    def run(self, table: Game) -> None:
        held = self.faulty(table)
        action_costs.spend_action(table, self.who)
        weapons.update_weapon(table, held, fault="none")
        if is_person(table, self.who):
            table.update(self.who, wielding=held.key)
        table.begin(f"{ref(self.who)} picks up their {held.weapon.name}")
