"""A unit's row in the order, what is due for it, and what the map shades."""

from tracker.core.combat.overview import side_ranks
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Chip, Due, Mark, Pip, Reading, Row, Segment, Tone
from tracker.core.engine.hooks import Presenter
from tracker.core.map.grid import GridSpace
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.gunfight.mechanics import action_costs, attack, dying, terrain
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.conditions import ASLEEP, ORGAN_DAMAGE
from tracker.rules.gunfight.model.gear import Area
from tracker.rules.gunfight.model.table import Game

_MOST_PIPS = 8
_TONES: tuple[tuple[float, Tone], ...] = ((0.75, "good"), (0.5, "warn"), (0.25, "hurt"))
_SHADED_POINTS, _SHADED_SIGHT = 16, 150
"""Shading further than so many points and feet would be felt at each key press on a large map."""


def health_tone(unit: Unit) -> Tone:
    share = unit.health / unit.full_health
    return next((tone for least, tone in _TONES if share > least), "bad")


def _armour_words(unit: Unit, area: Area) -> str:
    piece = unit.worn(area)
    if piece is None or not piece.durability:
        return f"{area} –"
    return f"{area} {piece.ballistics} ({piece.durability} left)"


def _pips(table: Game, unit: Unit) -> list[Pip]:
    """Pips for actions and the Move Pool, only for whoever is acting: the rest get theirs refilled first."""
    if not table.acting(unit.id):
        return []
    actions = action_costs.actions_left(table, unit)
    move, pool = action_costs.move_left(unit), action_costs.move_pool(unit)
    tips = f"{count(actions, 'action')} left", f"Move Pool: {move} of {pool} left"
    pips = [Pip(index < actions, tips[0]) for index in range(table.figure("Actions a turn"))][:_MOST_PIPS]
    if pool <= _MOST_PIPS:
        pips += [Pip(index < move, tips[1], "diamond") for index in range(pool)]
    return pips


def _shade(space: GridSpace, places: list[Id], tone: Tone, overlay: str) -> Mark:
    return Mark("squares", tuple(map(space.centre, places)), "", tone, space.grid.size / 2, overlay)


class GunfightPresenter(Presenter[Game]):
    def row(self, table: Game, who: Id) -> Row:
        unit = table.get(who)
        gun, chips = unit.in_hand, []
        if table.acting(unit.id) and action_costs.move_pool(unit) > _MOST_PIPS:
            chips.append(
                Chip(f"Move {action_costs.move_left(unit)}", "warn", "Points left in the Move Pool.")
            )
        if action_costs.watching(table, unit):
            chips.append(Chip("Overwatch", "info", "Holds a shot until their next turn."))
        if gun and gun.gun and not gun.loaded and not unit.left_to_player:
            chips.append(Chip("Empty", "bad", f"The {gun.name} needs reloading."))
        if unit.damage:
            chips.append(Chip(f"{unit.health}/{unit.full_health}", health_tone(unit), "Health"))
        hurt = "Hurt" if 2 * unit.health > unit.full_health else "Badly hurt"
        return Row(
            (Segment(unit.health / unit.full_health, health_tone(unit)),),
            tuple(chips),
            health=hurt if unit.damage else "Unhurt",
            spent=not action_costs.actions_left(table, unit) or unit.has(ASLEEP),
            pips=tuple(_pips(table, unit)),
        )

    def brief(self, table: Game, who: Id) -> str:
        unit = table.get(who)
        armour = f"{_armour_words(unit, 'body')}, {_armour_words(unit, 'helmet')}"
        return f"Health {unit.health} · VIS {attack.visibility(unit)} · Ballistics: {armour}"

    def readings(self, table: Game, sheet: Unit) -> list[Reading]:
        stocks = (*sheet.ammunition, *sheet.grenades, *sheet.items)
        return [
            Reading("wounds", "Health", f"{sheet.health}/{sheet.full_health}"),
            *(Reading("armour", a.name, f"{a.durability}/{a.full_durability}") for a in sheet.armour),
            *(Reading("ammunition", w.name, f"{w.loaded}/{w.capacity}") for w in sheet.weapons if w.gun),
            *(Reading("ammunition", stock.name, f"×{stock.count}") for stock in stocks),
        ]

    def weapons(self, table: Game, who: Id) -> list[Option]:
        unit = table.get(who)
        carried = unit.weapons_to_hand
        return [Option(w.name, f"{w.name}  {w.loaded}/{w.capacity}" if w.gun else w.name) for w in carried]

    def coming_up(self, table: Game) -> list[Due]:
        down = (unit for unit in table.everyone() if unit.player and dying.is_dying(unit))
        due = [Due(f"{unit.ref}: Death Roll", "their turn", 1) for unit in down]
        for unit in table.fighting():
            if stacks := unit.stacks(ORGAN_DAMAGE):
                due.append(Due(f"{unit.ref} loses {stacks} Health", "their turn", 1))
            if action_costs.watching(table, unit):
                due.append(Due(f"{unit.ref}: overwatch ends", "their turn", 1))
        return due

    def marks(self, table: Game, selected: Id | None) -> list[Mark]:
        """Where the acting unit can still go, and what those on overwatch can see."""
        space = terrain.grid_of(table)
        if space is None:
            return []
        shades = []
        for unit in table.fighting():
            here = table.position(unit.id)
            if here and action_costs.watching(table, unit):
                tone: Tone = "bad" if side_ranks(table)[unit.side] else "good"
                seen = _shade(space, space.seen_from(here, _SHADED_SIGHT), tone, "Overwatch")
                shades.append(seen._replace(hatched=True))
            elif here and table.acting(unit.id) and (unit.id == selected or not unit.group):
                points = min(_SHADED_POINTS, action_costs.move_left(unit))
                reach = terrain.reach(terrain.footing_of(table, space, unit.id), here, points)
                shades.append(_shade(space, reach, "info", "Move")._replace(planning=True))
        return [shade for shade in shades if shade.points]
