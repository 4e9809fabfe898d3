"""Taking a hit from any source, and what mends it: surgery, items and healing."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.actions.common import BaseHeal, BaseTakeHit
from tracker.core.combat import conditions
from tracker.core.combat.bookkeeping import has_enough, record
from tracker.core.combat.weapons import swapped
from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values, Who, everyone
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Name
from tracker.core.text.names import best_matches
from tracker.core.text.references import ref
from tracker.rules.gunfight.mechanics import action_costs, checks, damage, dying, ranges
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.conditions import INJURIES
from tracker.rules.gunfight.model.gear import Ap, Area, Item
from tracker.rules.gunfight.model.table import Game


def set_stacks(table: Game, who: Id, injury: str, stacks: int) -> None:
    conditions.remove(table, who, injury)
    if stacks:
        conditions.apply(table, who, injury, level=stacks)


def heal(table: Game, who: Id, health: int) -> None:
    unit = table.get(who)
    lost = max(0, unit.full_health - unit.health - health)
    if not record(table, who, damage=lost, or_tell=f"{health} Health to mark"):
        return
    now = table.get(who).health
    if now:
        dying.recover(table, who)
    table.step("Health", text=f"{unit.health} → {now} of {unit.full_health}", about=who)
    table.outcome(f"{now - unit.health} Health back")


class TakeHit(BaseTakeHit):
    words = ("damage", "where")
    help = "One round: its damage before armour, and its AP. Direct damage skips armour and causes no injury."
    how_to_heal = "Use Heal, or click the Health bar."
    damage: Annotated[DiceText, Field(title="Damage")]
    ap: Ap = 0
    where: Annotated[Literal["body", "head", "direct"], Field(title="Location")] = "body"

    def run(self, table: Game) -> None:
        self.refuse_negative(self.damage)
        self.begin_entry(table, "to the head" if self.where == "head" else "")
        if self.where == "direct":
            damage.lose_health(table, self.who, damage.roll_damage(table, None, self.damage))
        else:
            area: Area = "helmet" if self.where == "head" else "body"
            damage.strike(table, damage.Volley(None, self.who, self.ap, self.damage, (area,)))


class Heal(BaseHeal):
    words = ("health",)
    help = "Gives back Health, and takes no action. Injuries stay."
    health: Annotated[int, Field(title="Health", ge=1, le=9999)] = 1

    def run(self, table: Game) -> None:
        table.begin(f"{table.get(self.who).ref} is healed")
        heal(table, self.who, self.health)


class SetInjury(Action):
    """The sheet's injury counters."""

    verb = "injury"
    words = ("name", "stacks")
    title = "Set an injury"
    undo_label = "changing {who}'s {name}"
    shown = "elsewhere"
    edit = True
    who: Who
    name: Annotated[Name, Pick(lambda *_: [Option(name, name) for name in INJURIES]), Field(title="Injury")]
    stacks: Annotated[int, Field(title="How many", ge=0, le=99)] = 1

    def run(self, table: Game) -> None:
        set_stacks(table, self.who, self.name, self.stacks)


class DeathRoll(Action):
    verb = dying.VERB
    title = "Death Roll"
    help = "A d10 and Fortitude, for someone at 0 Health. A player's unit is asked on each of its turns."
    shown = "row"
    group = "Wounds"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return dying.is_dying(table.get(values["who"]))

    def run(self, table: Game) -> None:
        if not dying.is_dying(table.get(self.who)):
            raise Refusal(f"{ref(self.who)} is not dying.")
        dying.death_roll(table, self.who)


def injuries_of(unit: Unit) -> list[str]:
    return [injury for injury in INJURIES if unit.stacks(injury)]


def _patients(table: Game, values: Values) -> list[Option]:
    return [Option(unit.id, unit.name) for unit in table.everyone() if injuries_of(unit)]


def _injury_options(table: Game, values: Values) -> list[Option]:
    known = table.has(values.get("target"))
    return [Option(name, name) for name in injuries_of(table.get(values["target"]))] if known else []


class Surgery(Rolling):
    verb = "surgery"
    aliases = ("operate", "operates", "treat", "treats")
    words = ("target", "injury")
    title = "Surgery"
    help = "One action: Intellect and Medical to remove one injury, from someone within 5 ft or themselves."
    group = "Wounds"
    target: Annotated[Id, Pick(_patients, combatants=True), Field(title="Patient")]
    injury: Annotated[str | None, Pick(_injury_options, keys=True), Field(title="Injury")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_patients(table, values))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"injury": next((option.value for option in reversed(_injury_options(table, values))), None)}

    def _terms(self, table: Game) -> tuple[Term, ...]:
        return checks.stat_terms(table.get(self.who), "intellect", "Medical")

    def preview(self, table: Game) -> Preview:
        terms, dv = self._terms(table), table.figure("Surgery DV", "defaults")
        return Preview(terms, summary=f"= {total(self.adjusted(terms))} against DV {dv}")

    def run(self, table: Game) -> None:
        patient = table.get(self.target)
        injury = next((name for name in reversed(injuries_of(patient)) if self.injury in (None, name)), None)
        if injury is None:
            raise Refusal(f"{patient.ref} has no {self.injury or 'injury'}.")
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        action_costs.spend_actions(table, self.who)
        table.begin(f"{ref(self.who)} operates on {patient.ref}")
        terms = self.adjusted(self._terms(table))
        if checks.check(
            table, self.who, "Surgery", "for surgery", terms, table.figure("Surgery DV", "defaults")
        ):
            set_stacks(table, self.target, injury, patient.stacks(injury) - 1)
            table.outcome(f"{injury} removed", told="a success")
        else:
            table.outcome(f"{injury} remains", told="a failure")


def _item_options(table: Game, values: Values) -> list[Option]:
    return [Option(item.name, item.name) for item in table.get(values["who"]).items if item.count]


class UseItem(Action):
    verb = "use"
    aliases = ("uses",)
    words = ("item", "on")
    title = "Use an item"
    help = "One action. Pick one that they carry, or type anything else that you allow."
    group = "Wounds"
    who: Who
    item: Annotated[Name, Pick(_item_options, free=True), Field(title="Item")]
    on: Annotated[Id | None, Pick(everyone, combatants=True), Field(title="On")] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {
            "item": next((option.value for option in _item_options(table, values)), ""),
            "on": values["who"],
        }

    def _found(self, unit: Unit) -> Item:
        """The item meant. One that is not on the sheet has no effect."""
        found = best_matches(self.item, list(enumerate(item.name for item in unit.items)))
        return unit.items[found[0]] if len(found) == 1 else Item(name=self.item, kept=True)

    def preview(self, table: Game) -> Preview:
        item = self._found(table.get(self.who))
        return Preview(summary=f"{item.name}: {effects_of(item)}")

    def run(self, table: Game) -> None:
        unit, patient = table.get(self.who), table.get(self.on or self.who)
        item = self._found(unit)
        if not has_enough(unit, item.count):
            raise Refusal(f"{unit.ref} has no {item.name} left.")
        ranges.warn_if_out_of_reach(table, self.who, patient.id)
        action_costs.spend_actions(table, self.who)
        if not item.kept:
            record(table, self.who, items=swapped(unit.items, item.less(1)))
        table.begin(f"{unit.ref} uses the {item.name}" + ("" if patient is unit else f" on {patient.ref}"))
        if item.heals != "0":
            rolled = table.roll(Roll(self.who, "for healing", item.heals))
            table.step("Healing", rolled.terms, about=self.who)
            heal(table, patient.id, max(0, rolled.total))
        if held := patient.condition(item.ends):
            set_stacks(table, patient.id, held.name, held.level - 1 if held.name in INJURIES else 0)
            table.outcome(f"{held.name} removed")


def effects_of(item: Item) -> str:
    effects = [] if item.heals == "0" else [f"heals {item.heals}"]
    if item.ends:
        effects.append(f"ends {item.ends}")
    return ", ".join(effects) or "the GM says what it does"


ACTIONS = (TakeHit, Surgery, UseItem, Heal, SetInjury, DeathRoll)
