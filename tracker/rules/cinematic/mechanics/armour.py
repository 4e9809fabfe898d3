"""How much armour stops: layers, wear, and the kind of damage."""

from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.model import Id
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.game import Game, person
from tracker.rules.cinematic.model.gear import LOCATIONS, Ammunition, DamageType, Location


def layer_bonus(table: Game, difference: int) -> int:
    return table.chart("layers").at(abs(difference)).whole("Bonus")


def full_sp(table: Game, person: Person, location: Location) -> int:
    """Layers combine in pairs from the inside out: the larger SP, and a bonus for how close they are."""
    combined = 0
    implanted = [implant.sp for implant in person.cyberware if implant.on]
    for layer in (*implanted, *(layer.sp for layer in person.armour)):
        if sp := layer.get(location, 0):
            combined = max(combined, sp) + layer_bonus(table, combined - sp) if combined else sp
    return combined


def sp_now(table: Game, person: Person, location: Location) -> int:
    return max(0, full_sp(table, person, location) - person.ablation.get(location, 0))


def is_hard(person: Person, location: Location) -> bool:
    return any(layer.hard and layer.sp.get(location) for layer in person.armour)


def average_sp(table: Game, person: Person) -> int:
    """Weighted by how often each location is hit."""
    struck = [table.chart("locations").at(face).text("Location") for face in range(1, 11)]
    return sum(sp_now(table, person, at) * struck.count(at) for at in LOCATIONS) // len(struck)


def wear_all(table: Game, who: Id, soft: int, hard: int) -> None:
    """Take SP off every location."""
    sheet = person(table, who)
    lost = {at: min(sp_now(table, sheet, at), hard if is_hard(sheet, at) else soft) for at in LOCATIONS}
    table.update(
        who, ablation=sheet.ablation | {at: sheet.ablation.get(at, 0) + n for at, n in lost.items() if n}
    )


def _divisors(row: ChartRow, hard: bool) -> tuple[int, int]:
    """What the SP and the damage are divided by. Damage divided by 0 is stopped altogether."""
    kind = "Hard" if hard else "Soft"
    return max(1, row.whole(f"{kind}: SP ÷")), max(0, row.whole(f"{kind}: damage ÷"))


def divisors(table: Game, damage_type: DamageType, hard: bool) -> tuple[int, int]:
    return _divisors(table.chart("damage types").named(damage_type), hard)


def ammunition_divisors(table: Game, ammunition: Ammunition, hard: bool) -> tuple[int, int]:
    return _divisors(table.chart("ammunition").named(ammunition), hard)
