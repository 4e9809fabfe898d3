import shutil

import pytest

from tests.fight import Fight
from tests.storage.importers.files import archive, imported, png, read, two_rooms
from tracker.control.campaign.document import Document
from tracker.core.combat import gas, placement
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.map.geometry import edges, rectangle
from tracker.core.state.board import Board, Cloud, Grid, Wall, Zone
from tracker.core.state.model import Call
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import packs, pictures
from tracker.storage.folders import picture_copies_folder


def test_rooms_become_zones_joined_by_their_door(tmp_path):
    fight = imported(two_rooms(), tmp_path)
    board, space = fight.table.board, fight.table.space
    assert board.backdrop.size == (18, 9)
    assert [geometry.bounds(z.outline) for z in board.zones.values()] == [(0, 0, 9, 9), (9, 0, 18, 9)]
    assert [link.kind for link in board.links] == ["closed door"]
    assert not space.sight((7, 3.75), (11, 3.75))
    fight.submit(Call(verb="door", values={"at": [9, 3.75]}))
    assert fight.table.space.sight((7, 3.75), (11, 3.75))
    assert not fight.table.space.sight((7, 8), (11, 8))
    assert fight.table.board.links[0].passable
    fight.do('link "Room 1" "Room 2" "closed door"')
    assert not fight.table.space.sight((7, 3.75), (11, 3.75))


def test_what_lies_outside_a_cropped_picture_is_left_out():
    assert read(two_rooms()).left_out == ["2 walls and doors outside the picture"]
    assert read(two_rooms(), square=2).board.backdrop.size == (24, 12)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_map_suits_every_rule_set(rules, tmp_path):
    fight = imported(two_rooms(), tmp_path, rules, fight=Fight(rules, sample=True))
    fight.do("place everyone")
    board = fight.table.board
    assert (board.grid.columns, board.grid.rows) == (12, 6) if board.grid else len(board.zones) == 2
    assert all(fight.table.place(c.id) for c in fight.table.everyone())


def test_marking_a_known_distance_scales_the_picture_and_what_stands_on_it(tmp_path):
    fight = imported(png(40, 20), tmp_path)
    fight.add("Ada", at=(15, 5))
    assert fight.table.board.backdrop.size == (30, 15)
    fight.submit(Call(verb="scale", values={"start": [0, 0], "end": [10, 0], "distance": 20}))
    assert (fight.table.board.backdrop.size, fight["Ada"].at) == ((60, 30), (30, 10))


def test_pictures_follow_save_as_and_travel_in_a_pack(tmp_path):
    campaign = imported(png(), tmp_path).controller.campaign
    name, document = (
        campaign.encounter.board.backdrop.picture,
        Document.at(campaign, tmp_path / "job.campaign"),
    )
    document.save_as(tmp_path / "moved.campaign")
    document.close()
    assert (tmp_path / "moved pictures" / name).read_bytes() == png()
    assert packs.pack(campaign, document.path, tmp_path / "job.campaignpack") == 0
    assert packs.unpack(tmp_path / "job.campaignpack") == (campaign, {name: png()})
    shutil.rmtree(picture_copies_folder())
    assert packs.pack(campaign, tmp_path / "elsewhere.campaign", tmp_path / "job.campaignpack") == 1


def test_a_pack_cannot_reach_outside_its_folder(tmp_path):
    (path := tmp_path / "bad.campaignpack").write_bytes(archive({"pictures/../../x.png": png()}))
    with pytest.raises(Refusal, match="outside its own folder"):
        packs.unpack(path)
    fight = Fight()
    fight.add("Ada", picture="../notes.png")
    assert not pictures.in_use(fight.controller.campaign)


def hall_with_closets():
    """A 12 by 10 hall, with closets 3 wide down both sides."""
    boxes = [(3, 0, 12, 10), *((x, y, 3, 5) for x in (0, 15) for y in (0, 5))]
    zones = {f"z{i}": Zone(id=f"z{i}", name=f"Room {i}", outline=rectangle(*b)) for i, b in enumerate(boxes)}
    walls = [Wall(a=a, b=b) for zone in zones.values() for a, b in edges(zone.outline)]
    return Board(zones=zones, walls=walls)


def on_board(board, rules="cinematic"):
    fight = Fight(rules)
    campaign = fight.controller.campaign
    fight.controller.change("map", campaign.with_encounter(campaign.encounter.but(board=board)))
    for number in range(1, 5):
        fight.add(f"Hero {number}", side="Crew", player=True)
        fight.add(f"Thug {number}")
    return fight


def test_placing_everyone_keeps_sides_together_and_a_van_inside_the_walls():
    fight = on_board(hall_with_closets())
    fight.add("Van", "vehicle")
    fight.do("place everyone")
    assert {fight.table.place(c.id) for c in fight.table.everyone()} == {"z0"}
    heroes, thugs = ([fight[f"{name} {n}"].at for n in range(1, 5)] for name in ("Hero", "Thug"))
    assert max(heroes) < min(thugs)
    (x, y), (length, width) = fight["Van"].at, fight.table.rules.map.token_size(fight["Van"])
    assert 3 <= x - length / 2 <= 15 - length and 0 <= y - width / 2 <= 10 - width
    assert not any(abs(at[0] - x) < length / 2 and abs(at[1] - y) < width / 2 for at in heroes + thugs)


def test_placing_everyone_on_squares_keeps_them_out_of_closets():
    fight = on_board(Board(grid=Grid(columns=18, rows=10), walls=hall_with_closets().walls), "squad")
    fight.do("place everyone")
    assert all(3 < c.at[0] < (9 if c.player else 15) for c in fight.table.everyone())


def test_placing_everyone_keeps_newcomers_out_of_the_gas():
    fight = Fight(sample=True)
    before = {c.id for c in fight.table.everyone()}
    fight.do("add 12 Ganger", "place everyone")
    newcomers = [c for c in fight.table.everyone() if c.id not in before]
    assert fight.table.board.clouds and len(newcomers) == 12
    assert all(c.at and not gas.clouds_around(fight.table, c.id) for c in newcomers)


def test_a_map_that_is_all_gas_says_why_nobody_can_be_placed():
    fight = on_board(hall_with_closets().but(walls=()))
    fight.table.update_board(clouds={"g": Cloud(id="g", payload="sleep", at=(9, 5), radius=99)})
    with pytest.raises(Refusal, match="no room for everyone clear of fire and gas"):
        placement.spots(fight.table)
