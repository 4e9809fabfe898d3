from tests.fight import Fight


def test_names_give_way_in_a_crowd_and_come_back_in_the_open(gm):
    fight = Fight()
    fight.do("add 2 Ganger side=Gang", "zones 4x3", "place everyone")
    gm.play(fight.controller.campaign)
    view = gm.space.map.view

    def named():
        kept = view.grab().toImage()
        view.look_through(view.lens)
        assert view.grab().toImage() == kept, "a part of the map was left stale"
        return [token.name for token in view.scenery.tokens if view.shows_name(token)]

    gm.drag_map("Ganger 1", (20, 14))
    gm.drag_map("Ganger 2", (22.2, 14))
    assert named() == []
    gm.drag_map("Ganger 2", (30, 14))
    assert named() == ["Ganger 1", "Ganger 2"]
    gm.key("Ctrl+Z")
    assert named() == []
