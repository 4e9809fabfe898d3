"""The map, with the mouse."""

from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF

from tests.fight import Fight
from tests.ui.panels.warehouse import warehouse
from tracker.control.views.map import SceneryMaker
from tracker.core.actions.map_edit import DrawZone
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.ui.panels.map.canvas import Canvas


def crowded(random):
    fight = Fight()
    fight.do(
        f"zones {random.randint(1, 5)}x{random.randint(1, 3)}",
        "add Van",
        f"add {random.randint(4, 24)} Ganger",
    )

    def spot():
        return f"{random.uniform(0, 14):.1f},{random.uniform(0, 9):.1f}"

    fight.do(
        *(f'"{c.name}" place {spot()}' for c in fight.table.everyone()),
        "Ganger 1 drop Knife",
        "Ganger 2 is Dead",
    )
    for _ in range(random.randint(1, 4)):
        fight.do(f"cover {spot()}", f"fire {spot()} 2 radius=2", f"gas {spot()} smoke")
    return fight


@pytest.mark.parametrize("seed", range(12))
def test_no_label_covers_another_or_a_token(gm, qtbot, seed):
    random = Random(seed)
    table, canvas = crowded(random).table, Canvas()
    qtbot.addWidget(canvas)
    canvas.resize(random.randint(400, 1300), random.randint(300, 700))
    canvas.show()
    scenery = SceneryMaker().of(table)
    line = Mark("line", tuple(token.at for token in random.sample(scenery.tokens, 2)), "11 m · Close")
    canvas.present(scenery._replace(marks=(*scenery.marks, line)))
    for factor in (1, 2.5):
        canvas.zoom(factor)
        lens = canvas.lens
        rects = [rect.translated(lens.x, lens.y) for _, rect in canvas.arrangement.labels]
        assert len(rects) > 3
        assert not any(a.intersects(b) for a, b in combinations(rects, 2))
        assert not any(
            rect.intersects(canvas.rect_of(token.id)) for rect in rects for token in scenery.tokens
        )


@pytest.fixture
def view(gm):
    gm.play(warehouse().controller.campaign)
    return gm.space.map.view


def test_each_state_looks_different_and_the_living_lie_on_top(gm, view):
    tokens = {token.name: token for token in view.scenery.tokens}
    states = {
        "Jinx": "",
        "Razor": "stunned",
        "Brick": "prone",
        "Ganger 2": "dying",
        "Ganger 3": "asleep",
        "Ganger 4": "dead",
    }
    assert {name: tokens[name].state for name in states} == states
    assert len({token.letters for token in tokens.values()}) == len(tokens)
    gm.session.edit(gm["Ganger 1"].id, at=gm["Ganger 4"].at)
    assert view.token_at(QPointF(gm.pixel("Ganger 4"))).name == "Ganger 1"
    assert view.what_is_at(QPointF(gm.pixel("Ganger 3"))).split("\n") == [
        "Ganger 3, asleep",
        "Sleep gas · 1 of 2",
        "Warehouse floor",
    ]


def test_labels_stay_where_they_are_when_someone_only_falls_prone(gm, view):
    before = list(view.arrangement.labels)
    gm.session.type_command("Jinx is Prone")
    assert before and view.arrangement.labels == before


def test_a_kept_map_is_the_same_as_a_fresh_one(gm, view):
    gm.session.type_command("Jinx is Prone")
    gm.drag_map("Ganger 1", (21, 9))
    kept = view.grab().toImage()
    view.redraw()
    assert view.grab().toImage() == kept


@pytest.mark.parametrize("factor", [0.3, 0.9, 2])
def test_a_zoomed_map_is_the_same_as_a_fresh_one(view, factor):
    view.zoom(factor)
    kept = view.grab().toImage()
    view.redraw()
    assert view.grab().toImage() == kept


def test_the_map_cannot_be_lost_and_one_key_enlarges_it(gm, view):
    view.pan(QPointF(9000, 9000))
    assert view.viewport().rect().contains(gm.pixel((0, 0)))
    gm.key("Z")
    size, scale = view.size(), view.lens.scale
    gm.key("Shift+Z")
    assert view.lens.scale > scale * 1.1 and not gm.space.order.isVisible()
    gm.key("Shift+Z")
    assert view.size() == size and gm.space.order.isVisible()


def test_the_floor_follows_the_selection_and_tools_draw_on_it(gm, view):
    gm.click_row("Boss")
    assert view.scenery.ground.name == "Upper"
    gm.click("Cover", gm.space.map.toolbar)
    for spot in ((34, 9, 4), (34, 11, 4)):
        gm.click_map(spot)
    assert [cover.at[2:] for cover in gm.table.board.covers.values()] == [(), (4,), (4,)]
    gm.key("Esc", "PgDown")
    assert view.scenery.ground.name == "Ground"


def test_the_handle_turns_a_vehicle_and_a_waiting_token_is_dragged_in(gm, view):
    van = next(token for token in view.scenery.tokens if token.name == "Van")
    gm.drag(view.viewport(), view.handle_of(van).toPoint(), gm.pixel("Van") + QPoint(90, 0))
    assert gm["Van"].heading == 90
    gm.drag_map("Punk 2", (22, 12))
    assert gm["Punk 2"].at == pytest.approx((22, 12), abs=0.1)


def test_a_room_snaps_to_its_neighbour_and_one_that_does_not_is_flagged(gm):
    gm.play(Fight().controller.campaign)
    gm.click("Zone", gm.space.map.toolbar)
    view = gm.space.map.view
    gm.drag_map((2, 2), (10, 10))
    gm.drag(view.viewport(), gm.pixel((10, 4)) + QPoint(3, 0), gm.pixel((16, 8)))
    gm.drag_map((19, 2), (25, 8))
    assert [room.warning for room in view.scenery.ground.rooms] == ["", "", "no neighbour"]


def test_walls_doors_and_the_eraser_stay_in_hand(gm):
    fight = Fight()
    fight.do("zones 2x1")
    gm.play(fight.controller.campaign)
    toolbar, kinds = gm.space.map.toolbar, lambda: [link.kind for link in gm.table.board.links]
    gm.choose(toolbar.build.menu(), "Wall")
    gm.drag_map((9.1, 0.1), (9.1, 4))
    gm.drag_map((9.1, 4), (9, 8.9))
    assert kinds() == ["wall"]
    gm.choose(toolbar.build.menu(), "Door")
    gm.drag_map((9, 5), (9, 7))
    assert kinds() == ["closed door"]
    gm.click("Erase", toolbar)
    gm.point_at((9, 6))
    assert [mark.label for mark in gm.space.map.view.tool.marks] == ["Erase the door"]
    gm.click_map((9, 6))
    assert kinds() == ["open"]


def test_a_chase_takes_the_maps_place_on_both_screens(gm):
    gm.start(sample="cinematic/chase")
    gm.key("P")
    gm.activate()
    panel, screen = gm.space.map, gm.window.players_display.screen
    assert panel.chase.isVisible() and screen.chase.isVisible() and not panel.view.isVisible()
    assert screen.chase.shown == panel.chase.shown and "mph" in panel.chase.shown.racers[0].words
    gm.click_spot(panel.chase_buttons, "What they roll for")
    assert gm.session.draft.kind.verb == "drive"


@pytest.mark.parametrize(("wounds", "blocks"), [(0, 0), (1, 1), (6, 1), (7, 2), (12, 3), (13, 4), (30, 4)])
def test_a_tokens_gauge_shows_any_wound_and_is_full_only_at_mortal(wounds, blocks):
    fight = Fight()
    fight.do("zones 1x1", "add Ann", "Ann place 2,2")
    fight.edit("Ann", wounds=wounds)
    assert SceneryMaker().of(fight.table).tokens[0].harm == blocks


@pytest.mark.parametrize(("y", "blocked"), [(4, False), (0.5, True)])
def test_the_range_line_is_blocked_by_the_wall_beside_an_open_door(gm, y, blocked):
    fight = Fight()
    for name, left in (("Hall", 0), ("Yard", 8)):
        fight.submit(DrawZone(name=name, outline=geometry.rectangle(left, 0, 8, 8)))
    fight.do("link Hall Yard door", "add Ann", "add Bo", f"Ann place 4,{y}", f"Bo place 12,{y}")
    fight.do("Ann initiative 30", "Bo initiative 1", "start")
    gm.play(fight.controller.campaign)
    gm.click_row("Bo")
    (line,) = (mark for mark in gm.space.map.view.scenery.marks if mark.label.startswith("8 m"))
    assert line.label.endswith("no sight") == blocked


def test_a_chase_gives_way_to_the_map_and_back(gm):
    gm.start(sample="cinematic/chase")
    gm.session.do(DrawZone, outline=((0, 0), (10, 0), (10, 10), (0, 10)))
    panel = gm.space.map
    gm.settle()
    gm.click_spot(panel.chase_buttons, "Show the map")
    assert panel.view.isVisible() and not panel.chase.isVisible()
    gm.click_spot(panel.chase_buttons, "Show the chase")
    assert panel.chase.isVisible() and not panel.view.isVisible()
