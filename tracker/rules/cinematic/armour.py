"""How much armour stops: layers, wear, and the kind of damage."""

from tracker.rules.cinematic.game import Game
from tracker.rules.cinematic.gear import DamageType, Location
from tracker.rules.cinematic.person import Person


def layer_bonus(table: Game, difference: int) -> int:
    return table.chart("layers").at(abs(difference)).whole("Bonus")


def full_sp(table: Game, person: Person, location: Location) -> int:
    """Layers combine in pairs from the inside out: the larger SP, and a bonus for how close they are."""
    combined = 0
    for layer in person.armour:
        if sp := layer.sp.get(location, 0):
            combined = max(combined, sp) + layer_bonus(table, combined - sp) if combined else sp
    return combined


def sp_now(table: Game, person: Person, location: Location) -> int:
    return max(0, full_sp(table, person, location) - person.ablation.get(location, 0))


def is_hard(person: Person, location: Location) -> bool:
    return any(layer.hard and layer.sp.get(location) for layer in person.armour)


def divisors(table: Game, damage_type: DamageType, hard: bool) -> tuple[int, int]:
    """What the SP and the damage are divided by. Damage divided by 0 is stopped altogether."""
    row, kind = table.chart("damage types").named(damage_type), "Hard" if hard else "Soft"
    return max(1, row.whole(f"{kind}: SP ÷")), max(0, row.whole(f"{kind}: damage ÷"))
