"""The menu for a right-click on the ground."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.core.actions.backdrop import Door
from tracker.core.actions.hazards import EditCloud, EditFire
from tracker.core.actions.map_edit import EditZone, LinkZones, RemoveZone
from tracker.core.actions.tokens import EditCover, RemoveCover
from tracker.core.combat import fire, gas, movement
from tracker.core.combat.doors import door_at
from tracker.core.map import geometry
from tracker.core.state.model import Point
from tracker.ui.panels import action_menus
from tracker.ui.session import Session
from tracker.ui.widgets.basics import add_item


def fill_ground_menu(menu: QMenu, session: Session, point: Point, reach: float) -> None:
    table = session.table
    place = table.space.place_at(point)
    if door := door_at(table, point, reach):
        middle = geometry.between(door.a, door.b, 0.5)
        add_item(
            menu, "Close the door" if door.open else "Open the door", partial(session.do, Door, at=middle)
        )
    if cover := movement.cover_at(table, point, reach):
        name = table.board.covers[cover].name
        add_item(menu, f"Change {name}", partial(session.arm, EditCover, cover=cover))
        add_item(menu, f"Remove {name}", partial(session.do, RemoveCover, cover=cover))
    for cloud in table.board.clouds.values():
        if gas.covers(table, cloud, point):
            add_item(
                menu,
                f"Change the {gas.cloud_name(cloud).lower()}",
                partial(session.arm, EditCloud, cloud=cloud.id),
            )
    for burning in fire.fires_at(table, point)[-1:]:
        add_item(menu, "Change the fire", partial(session.arm, EditFire, fire=burning.id))
        add_item(menu, "Put the fire out", partial(session.do, EditFire, fire=burning.id, fir=0))
    if place in table.board.zones:
        menu.addSeparator()
        add_item(
            menu, f"Rename or change {table.space.name(place)}", partial(session.arm, EditZone, zone=place)
        )
        if len(table.board.zones) > 1:
            add_item(menu, "Wall, door or stairs", partial(session.arm, LinkZones, zone=place))
        add_item(menu, f"Remove {table.space.name(place)}", partial(session.do, RemoveZone, zone=place))
    menu.addSeparator()
    if not table.board.mapped:
        action_menus.add_actions(menu, session, session.offered(None, "map"))
        return
    for kind in session.offered(None, "tool"):
        spot = {"at": point} if "at" in kind.model_fields else {}
        add_item(menu, f"{kind.title} here", partial(session.arm, kind, **spot), help=kind.help)
