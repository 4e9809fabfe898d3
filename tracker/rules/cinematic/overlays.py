"""What the scene draws on the map."""

from tracker.core.display import Mark
from tracker.rules.cinematic.game import Game
from tracker.rules.cinematic.gunplay import lanes


def marks(table: Game) -> list[Mark]:
    scene, space = table.scene, table.space
    ground = [
        Mark("area", space.outline(zone), terrain.capitalize(), "plain", overlay="Terrain", public=True)
        for zone, terrain in scene.terrain.items()
        if space.has(zone)
    ]
    return [*ground, *(lanes.mark_of(lane) for lane in scene.lanes.values() if lane.outline)]
