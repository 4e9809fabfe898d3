"""Which weapon is used, and what using it costs in ammunition."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics.checks import Faces, help_terms, skill_terms
from tracker.rules.zones.model.combatant import Person
from tracker.rules.zones.model.gear import DISPOSABLE, UNARMED, Weapon
from tracker.rules.zones.model.settings import Game, modifier, person, person_or_none


def carried(sheet: Person) -> list[Weapon]:
    """The one in hand first, and bare hands last."""
    own = sorted(
        sheet.weapons,
        key=lambda w: (w.dropped or (w.empty and w.ammo == DISPOSABLE), w.name != sheet.wielding),
    )
    return own if any(weapon.name == UNARMED.name for weapon in own) else [*own, UNARMED]


def options(table: Game, values: Values) -> list[Option]:
    sheet = person_or_none(table, values.get("who"))
    return [Option(weapon.name, weapon.label) for weapon in carried(sheet)] if sheet else []


WeaponChoice = Annotated[str | None, Pick(options), Field(title="Weapon")]


def in_hand(table: Game, values: Values) -> Weapon | None:
    sheet = person_or_none(table, values.get("who"))
    return (
        next((w for w in carried(sheet) if values.get("weapon") in (None, w.name)), None) if sheet else None
    )


def pick(table: Game, who: Id, name: str | None, fits: Callable[[Weapon], bool], purpose: str) -> Weapon:
    """The named weapon, or else the first that fits."""
    weapons = [weapon for weapon in carried(person(table, who)) if name in (None, weapon.name)]
    if found := next(filter(fits, weapons), None):
        return found
    if name and weapons:
        raise Refusal(f"The {name} is not a weapon {purpose}.")
    raise Refusal(f"{ref(who)} has no {name or 'weapon ' + purpose}.")


def change(table: Game, who: Id, name: str, **changes: Any) -> None:
    table.update(who, weapons=[w.but(**changes) if w.name == name else w for w in person(table, who).weapons])


def ready(table: Game, who: Id, weapon: Weapon) -> None:
    if weapon.empty and not table.get(who).left_to_player:
        state = "has been used" if weapon.ammo == DISPOSABLE else "is empty. Reload it first"
        raise Refusal(f"{ref(who)}'s {weapon.name} {state}.")
    if weapon.dropped:
        table.warn(f"{ref(who)} has dropped the {weapon.name}.")
        change(table, who, weapon.name, dropped=False)
    table.update(who, wielding=weapon.name)


def use_up(table: Game, who: Id, weapon: Weapon, faces: Faces, *, full_auto: bool = False) -> None:
    """Each 1 takes its die away, and on full auto each 6. S and D weapons are empty after one use."""
    lost = faces.count(1) + faces.count(6) * full_auto if weapon.dice else weapon.loaded
    if not lost or table.get(who).left_to_player:
        return
    change(table, who, weapon.name, spent=weapon.spent + lost)
    if weapon.dice:
        left = weapon.dice - lost
        table.step("Ammo", text=f"{count(lost, 'die', 'dice')} lost, {left} left", about=who)
        if not left:
            table.outcome(f"the {weapon.name} runs empty")


def skill_for(weapon: Weapon) -> str:
    return "Close Combat" if weapon.use == "melee" else "Ranged Combat"


def attack_terms(table: Game, who: Id, weapon: Weapon) -> list[Term]:
    """The base dice that do not depend on the target."""
    sheet = table.get(who)
    terms = skill_terms(sheet, skill_for(weapon), "attack") + help_terms(sheet)
    terms += [Term(weapon.name, weapon.bonus)] * bool(weapon.bonus)
    return terms + [modifier(table, "Aim")] * (sheet.turn.aimed and weapon.use == "ranged")
