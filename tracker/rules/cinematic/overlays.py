"""What the scene draws on the map, and adds to what is due."""

from tracker.core.combat.overview import in_turns
from tracker.core.engine.display import Due, Mark
from tracker.core.text.references import ref
from tracker.rules.cinematic.explosives.grenades import radius_of
from tracker.rules.cinematic.gunplay import lanes
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.space import air


def marks(table: Game) -> list[Mark]:
    scene, space = table.scene, table.space
    ground = [
        Mark("area", space.outline(zone), terrain.capitalize(), "plain", overlay="Terrain", public=True)
        for zone, terrain in scene.terrain.items()
        if space.has(zone)
    ]
    swept = [lanes.mark_of(lane) for lane in scene.lanes.values() if lane.outline]
    charges = [
        Mark("badge", (c.at,), f"{c.explosive} × {c.units}", "bad") for c in scene.charges.values() if c.at
    ]
    shells = [
        Mark(
            "circle",
            (s.at,),
            f"{s.weapon.name} {in_turns(table, s.due - table.clock.tick)}",
            "warn",
            radius_of(s.weapon),
        )
        for s in scene.shells
        if s.at
    ]
    return [*ground, *air.marks(table), *swept, *charges, *shells]


def coming_up(table: Game) -> list[Due]:
    scene, tick = table.scene, table.clock.tick
    # The list is cut short from the end, so those who are dying come first.
    timed = [(what, tick + turns - 1) for what, turns in air.suffering(table)]
    timed += [
        (f"{shell.weapon.name} {'lands' if shell.weapon.bomb else 'shell lands'}", shell.due)
        for shell in scene.shells
    ]
    timed += [(f"{c.explosive} goes off", c.due) for c in scene.charges.values() if c.due is not None]
    timed += [(what, tick + turns - 1) for what, turns in air.forecast(table)]
    if scene.chase:
        timed.append((f"The {scene.chase.kind}: drivers roll", tick + 1))
    due = [Due(what, _when(table, max(0, at - tick)), max(0, at - tick)) for what, at in timed]
    firing = (who for who, lane in scene.lanes.items() if lane.kind != "fire corridor")
    return due + [Due(f"{ref(who)} stops firing", "their turn", 1) for who in firing]


def _when(table: Game, turns: int) -> str:
    return in_turns(table, turns) if turns < 40 else f"in {round(turns / 20)} min"
