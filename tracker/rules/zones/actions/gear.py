"""Reloading, the pack and supply rolls."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.actions.checks import Personal
from tracker.rules.zones.mechanics import action_costs, weapons
from tracker.rules.zones.mechanics.supplies import consume, out_of_supply, reloadable, roll_supply, stocked
from tracker.rules.zones.model.combatant import CONSUMABLES, Person
from tracker.rules.zones.model.gear import SLOW_RELOAD
from tracker.rules.zones.model.table import Game, person, person_or_none


class Reload(Rolling):
    verb = "reload"
    aliases = ("reloads",)
    words = ("weapon",)
    title = "Reload"
    help = (
        "Quick, or slow with 4 or more ammo dice. It needs a 6 on the supply dice; a failure costs no action."
    )
    shown = "bar"
    key = "R"
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and reloadable(weapon) and bool(person_or_none(table, values["who"]))

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        low = next((w.name for w in weapons.within_reach(table, self.who) if reloadable(w) and w.spent), None)
        weapon = weapons.choose(table, self.who, self.weapon or low, reloadable, "that can be reloaded")
        if not weapon.spent and not sheet.left_to_player:
            raise Refusal(f"{sheet.ref}'s {weapon.name} is already full.")
        if out_of_supply(sheet, weapon):
            table.warn(f"{sheet.ref} has nothing for the {weapon.name} until they gain supply dice.")
        cost: action_costs.Cost = "slow" if weapon.capacity >= SLOW_RELOAD else "quick"
        action_costs.warn_if_unable(table, self.who, cost)
        table.begin(f"{sheet.ref} goes to reload the {weapon.name}")
        if sheet.left_to_player or roll_supply(table, self.who, total(self.extra)):
            action_costs.spend(table, self.who, cost)
            weapons.change(table, self.who, weapon.name, spent=0, dry_at=None)
            table.outcome(f"reloaded, for a {cost} action", told="reloaded")
        else:
            weapons.change(table, self.who, weapon.name, dry_at=person(table, self.who).supply)
            table.outcome("no ammunition for it, and the action is kept", told="no ammunition")


class Unpack(Personal):
    verb = "unpack"
    aliases = ("unpacks",)
    words = ("dice",)
    title = "Take supply from the pack"
    undo_label = "{who} unpacking"
    help = "A slow action. Weapons that had no ammunition can be tried again."
    group = "Gear"
    dice: Annotated[int | None, Field(title="Dice", ge=1, le=99)] = None

    @classmethod
    def suits(cls, sheet: Person) -> bool:
        return sheet.pack > 0

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"dice": person(table, values["who"]).pack}

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        dice = self.dice or sheet.pack
        if not 0 < dice <= sheet.pack:
            raise Refusal(f"{sheet.ref}'s pack holds {count(sheet.pack, 'supply die', 'supply dice')}.")
        table.put(sheet.with_supply(sheet.supply + dice).but(pack=sheet.pack - dice))
        action_costs.spend(table, self.who, "slow")
        table.begin(f"{sheet.ref} takes supplies from the pack")
        table.outcome(f"{sheet.supply + dice} carried, {sheet.pack - dice} packed")


def _counters(table: Game, values: Values) -> list[Option]:
    """Their supplies first. The rest are listed so that typing one is refused as "none left"."""
    sheet = person_or_none(table, values.get("who"))
    empty = (Option(name, name) for name in (*(sheet.consumables if sheet else ()), *CONSUMABLES))
    return list(dict.fromkeys([*stocked(table, values), *empty]))


class SupplyRoll(Rolling):
    verb = "supply"
    words = ("what",)
    title = "Supply roll"
    help = "For air, power and the like: as many dice as the rating, up to six. Each 1 lowers it."
    group = "Gear"
    what: Annotated[str, Pick(_counters, keys=True, noun="supply"), Field(title="For")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(stocked(table, values))

    def run(self, table: Game) -> None:
        if not person(table, self.who).consumables.get(self.what):
            raise Refusal(f"{ref(self.who)} has no {self.what} left.")
        table.begin(f"{ref(self.who)} checks their {self.what}")
        left = consume(table, self.who, self.what, total(self.extra))
        table.outcome(f"{left} left" if left else "it has run out")
