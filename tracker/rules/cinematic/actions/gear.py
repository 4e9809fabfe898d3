"""Reloading, clearing a jam, picking up a weapon, and switching cyberware."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions import gear
from tracker.core.combat.weapons import WeaponChoice, pick, swapped
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import action_costs, magazines, weapons
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.model.gear import Fault
from tracker.rules.cinematic.model.table import Game, is_person, person

_JAMS: tuple[Fault, ...] = ("jammed", "overheated")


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


def _loads(table: Game, values: Values) -> list[Option]:
    guns = [held for held in weapons.within_reach(table, values["who"]) if held.weapon.spare]
    chosen = [held for held in guns if values.get("weapon") in (None, held.key)]
    stock = {load: n for held in reversed(chosen) for load, n in magazines.stock(table, held).items() if n}
    return [Option(load, f"{load[0].upper()}{load[1:]} ×{n}") for load, n in stock.items()]


class Reload(Action):
    verb = "reload"
    aliases = ("reloads",)
    words = ("weapon", "load")
    title = "Reload"
    help = "Takes the whole turn, and a spare magazine if they are counted."
    shown = "bar"
    group = "Attacks"
    key = "R"
    who: Who
    weapon: WeaponChoice = None
    load: Annotated[str | None, Pick(_loads, keys=True, noun="spare magazine"), Field(title="Load")] = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["weapon", "load"] if len(_loads(table, values)) > 1 else ["weapon"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        weapon = weapons.in_hand(table, values)
        return {"load": weapon.load} if weapon and weapon.load in dict(_loads(table, values)) else {}

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapons.suits(weapon, "loaded")

    def run(self, table: Game) -> None:
        held = weapons.wield(table, self.who, self.weapon, "loaded")
        load = self.load or magazines.usual_load(table, held)
        if weapons.rounds_left(table, held) == held.weapon.capacity and load == held.weapon.load:
            raise Refusal(f"{ref(held.owner)}'s {held.weapon.name} is already full.")
        action_costs.spend_turn(table, held.user, "reloading")
        weapons.draw(table, held)
        left = magazines.reload(table, held, load)
        table.begin(f"{ref(self.who)} reloads their {held.weapon.name}")
        if load != held.weapon.load:
            table.outcome(f"with {load}")
        if left is not None:
            words = f"{count(left, 'spare magazine')} left"
            table.outcome(words, told=words if table.get(self.who).player else "")


def _jammed(table: Game, values: Values) -> list[Option]:
    held = (h for h in weapons.within_reach(table, values["who"]) if not h.weapon.broken)
    return [Option(h.key, h.key) for h in held if h.weapon.fault in _JAMS]


class ClearJam(Action):
    verb = "unjam"
    aliases = ("unjams",)
    words = ("which",)
    title = "Clear a jam"
    help = "Takes the whole turn. An overheated gun also needs a reliability save."
    group = "Attacks"
    who: Who
    which: Annotated[str | None, Pick(_jammed), Field(title="Gun")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_jammed(table, values))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["which"] if len(_jammed(table, values)) > 1 else []

    def run(self, table: Game) -> None:
        guns = (held for held in weapons.within_reach(table, self.who) if held.weapon.fault in _JAMS)
        held = next((held for held in guns if self.which in (None, held.key)), None)
        if held is None:
            raise Refusal(f"{ref(self.who)} has no jammed weapon.")
        action_costs.spend_turn(table, held.user, "clearing a jam")
        table.begin(f"{ref(self.who)} works on their {held.weapon.name}")
        cleared = held.weapon.fault == "jammed" or weapons.holds_up(table, held)
        if cleared:
            weapons.update_weapon(table, held, fault="none")
        table.announce("cleared" if cleared else "still too hot")


class PickUp(gear.PickUp):
    which: Annotated[str | None, Pick(gear.findable)] = None
    """Another name for `what`, which saves of format 1 hold."""

    def run(self, table: Game) -> None:
        self.pick_up(table, self.what or self.which)
