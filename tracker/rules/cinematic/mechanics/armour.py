"""How much armour stops: layers, wear, and the kind of damage."""

from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, Hit, Working
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.gear import LOCATIONS, Ammunition, DamageType, Location
from tracker.rules.cinematic.model.table import Game, person


def layer_bonus(table: Game, difference: int) -> int:
    return table.chart("layers").at(abs(difference)).whole("Bonus")


def _layered(table: Game, person: Person, location: Location, soft_only: bool = False) -> list[Term]:
    """SP at a location, by layer. From the inside out, a pair gives the larger SP plus a layer bonus."""
    implanted = [implant for implant in person.cyberware if implant.on]
    worn = [layer for layer in person.armour if not (soft_only and layer.hard)]
    terms: list[Term] = []
    for name, sps in [(c.name, c.sp) for c in implanted] + [(layer.name, layer.sp) for layer in worn]:
        sp, under = sps.get(location, 0), total(terms)
        if sp and under:
            bonus = layer_bonus(table, under - sp)
            terms.append(Term(f"{name} (SP {sp}, layer bonus {bonus})", max(under, sp) + bonus - under))
        elif sp:
            terms.append(Term(name, sp))
    return terms


def full_sp(table: Game, person: Person, location: Location) -> int:
    return total(_layered(table, person, location))


def sp_now(table: Game, person: Person, location: Location) -> int:
    return max(0, full_sp(table, person, location) - person.ablation.get(location, 0))


def is_hard(person: Person, location: Location) -> bool:
    return any(layer.hard and layer.sp.get(location) for layer in person.armour)


def average_sp(table: Game, person: Person) -> int:
    """Their SP averaged over the locations, weighted by how often each is hit."""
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


def bonus_if_through(table: Game, hit: Hit) -> int:
    return table.chart("ammunition").named(hit.ammunition).whole("Bonus if through")


def _met_as(table: Game, hit: Hit, at: Location, working: Working, hard: bool) -> tuple[Working, Working]:
    """The damage after their armour and the SP that counted, taking all layers as hard or the soft alone."""
    sheet, kind = person(table, hit.target), "hard" if hard else "soft"
    sp, after = Working(tuple(_layered(table, sheet, at, soft_only=not hard))), Working(tuple(working.terms))
    sp.add("wear", -min(sp.damage, sheet.ablation.get(at, 0)))
    sp.add("no use against this", -min(sp.damage, hit.sp_less))
    if not sp.damage:
        return after, sp
    if hit.special == "mono" and table.settings.mono_cuts_armour:
        sp.multiply(f"mono blade on {kind}", 2 / 3 if hard else 1 / 3)
        by_type = (1, 1)
    else:
        by_type = divisors(table, hit.damage_type, hard)
    by_round = ammunition_divisors(table, hit.ammunition, hard)
    for why, (sp_divisor, damage_divisor) in ((hit.damage_type, by_type), (hit.ammunition, by_round)):
        after.divide(f"{why} on {kind}", damage_divisor)
        sp.divide(f"{why} on {kind}", sp_divisor)
    if hit.piercing or hit.halves_armour:
        sp.divide("armour-piercing" if hit.piercing else "heavy weapon", 2)
    after.add("SP", -sp.damage)
    return after, sp


def resist(table: Game, hit: Hit, at: Location, working: Working) -> None:
    """Take worn armour off the damage. A hard layer never makes the soft ones under it worth less."""
    if not working.damage or hit.sp_less >= NO_ARMOUR:
        return
    ways = (True, False) if is_hard(person(table, hit.target), at) else (False,)
    after, sp = min((_met_as(table, hit, at, working, hard) for hard in ways), key=lambda way: way[0].damage)
    if len(sp.terms) > 1:
        table.step(f"SP of the {at}", sp.terms, about=hit.target)
    working.terms = after.terms
