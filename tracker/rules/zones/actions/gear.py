"""Reloading and its supply roll, the pack, and counters such as air."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.questions import Option, Roll, show_faces
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import action_costs as economy
from tracker.rules.zones.mechanics import weapons as arms
from tracker.rules.zones.mechanics.weapons import WeaponChoice
from tracker.rules.zones.model.combatant import Person
from tracker.rules.zones.model.gear import DISPOSABLE, SLOW_RELOAD, UNLIMITED, Weapon
from tracker.rules.zones.model.settings import Game, person, person_or_none

MOST_CONSUMABLE_DICE = 6


def reloadable(weapon: Weapon) -> bool:
    return weapon.ammo not in (UNLIMITED, DISPOSABLE)


def out_of_supply(sheet: Person, weapon: Weapon) -> bool:
    return weapon.dry_at is not None and sheet.supply <= weapon.dry_at


def roll_supply(table: Game, who: Id) -> bool:
    """All the dice that they carry, losing each 1. Whether any shows a 6."""
    sheet = person(table, who)
    hint = "Any 6 finds ammunition; each 1 is lost."
    rolled = table.roll(Roll(who, "supply dice", f"{sheet.supply}d6", pool=True, hint=hint))
    left = sheet.supply - rolled.count(1)
    table.put(sheet.with_supply(left))
    text = f"{show_faces(rolled.known)}: {count(left, 'supply die', 'supply dice')} left"
    table.step("Supply", text=text if sheet.supply else "no supply dice to roll", about=who)
    return rolled.count(6) > 0


def consume(table: Game, who: Id, what: str) -> int:
    """As many dice as the rating, up to six; each 1 lowers it. Returns what is left."""
    sheet = person(table, who)
    had = sheet.consumables[what]
    dice = f"{min(had, MOST_CONSUMABLE_DICE)}d6"
    rolled = table.roll(Roll(who, f"for {what}", dice, pool=True, hint="Each 1 lowers it."))
    left = had - rolled.count(1)
    table.update(who, consumables={**sheet.consumables, what: left})
    table.step(what, text=f"{show_faces(rolled.known)}: {had} → {left}", about=who)
    return left


def stocked(table: Game, values: Values) -> list[Option]:
    sheet = person_or_none(table, values.get("who"))
    return [Option(name, name) for name, left in sheet.consumables.items() if left] if sheet else []


class Reload(Action):
    verb = "reload"
    aliases = ("reloads",)
    words = ("weapon",)
    title = "Reload"
    help = (
        "Quick, or slow with 4 or more ammo dice. It needs a 6 on the supply dice; a failure costs no action."
    )
    shown = "bar"
    key = "R"
    who: Who
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = arms.in_hand(table, values)
        return weapon is not None and reloadable(weapon)

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        low = next((w.name for w in arms.carried(sheet) if reloadable(w) and w.spent), None)
        weapon = arms.pick(table, self.who, self.weapon or low, reloadable, "that can be reloaded")
        if not weapon.spent and not sheet.left_to_player:
            raise Refusal(f"{sheet.ref}'s {weapon.name} is already full.")
        if out_of_supply(sheet, weapon):
            table.warn(f"{sheet.ref} has nothing for the {weapon.name} until they gain supply dice.")
        cost: economy.Cost = "slow" if weapon.capacity >= SLOW_RELOAD else "quick"
        economy.warn_if_unable(table, self.who, cost)
        table.begin(f"{sheet.ref} goes to reload the {weapon.name}")
        if sheet.left_to_player or roll_supply(table, self.who):
            economy.spend(table, self.who, cost)
            arms.change(table, self.who, weapon.name, spent=0, dry_at=None)
            table.outcome(f"reloaded, for a {cost} action", told="reloaded")
        else:
            arms.change(table, self.who, weapon.name, dry_at=person(table, self.who).supply)
            table.outcome("no ammunition for it, and the action is kept", told="no ammunition")


class Unpack(Action):
    verb = "unpack"
    aliases = ("unpacks",)
    words = ("dice",)
    title = "Take supply from the pack"
    help = "A slow action. Weapons that had no ammunition can be tried again."
    group = "Gear"
    who: Who
    dice: Annotated[int | None, Field(title="Dice", ge=1, le=99)] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        sheet = person_or_none(table, values["who"])
        return sheet is not None and sheet.pack > 0

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"dice": person(table, values["who"]).pack}

    def label(self, table: Game) -> str:
        return f"{ref(self.who)} unpacking"

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        dice = self.dice or sheet.pack
        if not 0 < dice <= sheet.pack:
            raise Refusal(f"{sheet.ref}'s pack holds {count(sheet.pack, 'supply die', 'supply dice')}.")
        table.put(sheet.with_supply(sheet.supply + dice).but(pack=sheet.pack - dice))
        economy.spend(table, self.who, "slow")
        table.begin(f"{sheet.ref} takes supplies from the pack")
        table.outcome(f"{sheet.supply + dice} carried, {sheet.pack - dice} packed")


class SupplyRoll(Action):
    verb = "supply"
    words = ("what",)
    title = "Supply roll"
    help = "For air, power and the like: as many dice as the rating, up to six. Each 1 lowers it."
    group = "Gear"
    who: Who
    what: Annotated[str, Pick(stocked, keys=True), Field(title="For")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(stocked(table, values))

    def run(self, table: Game) -> None:
        if not person(table, self.who).consumables.get(self.what):
            raise Refusal(f"{ref(self.who)} has no {self.what} left.")
        table.begin(f"{ref(self.who)} checks their {self.what}")
        left = consume(table, self.who, self.what)
        table.outcome(f"{left} left" if left else "it has run out")


class PickUp(Action):
    verb = "pick up"
    aliases = ("picks up",)
    title = "Pick up what was dropped"
    help = "A quick action."
    group = "Gear"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        sheet = person_or_none(table, values["who"])
        return sheet is not None and any(weapon.dropped for weapon in sheet.weapons)

    def run(self, table: Game) -> None:
        weapon = arms.pick(table, self.who, None, lambda weapon: weapon.dropped, "to pick up")
        economy.spend(table, self.who, "quick")
        arms.change(table, self.who, weapon.name, dropped=False)
        table.begin(f"{ref(self.who)} picks up the {weapon.name}")
