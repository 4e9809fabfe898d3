"""Nothing on the map or in the order is cut off, covered, or drawn as what it is not."""

import pytest
from PySide6.QtCore import QPointF

from tests.fight import Fight
from tests.rules.squad.deck import Deck
from tests.ui.panels.warehouse import warehouse
from tracker.control.views.recap import recap
from tracker.ui.panels.order.delegate import chip_rects


def shown(gm, name):
    rows = gm.space.order.view.rows
    return rows.shown(next(key for key in rows.keys if key[1] == gm[name].id))


def token(gm, name):
    return next(each for each in gm.space.map.view.scenery.tokens if each.name == name)


# Labels


@pytest.mark.parametrize("rules", ["cinematic", "zones", "tactical"])
def test_a_fitted_map_keeps_its_labels_inside_the_view(gm, rules):
    fight = Fight(rules)
    fight.do("zones 3x2", "add Ann player", 'add 8 "Dock Enforcer"', "place everyone")
    gm.play(fight.controller.campaign)
    view = gm.space.map.view
    for size in ((1366, 768), (960, 700), (960, 600), (1100, 600)):
        gm.window.resize(*size)
        gm.settle()
        rects = [rect.translated(view.lens.x, view.lens.y) for _, rect in view.arrangement.labels]
        assert len(rects) > 6
        assert all(map(view.viewport().rect().toRectF().contains, rects))


def test_someone_beyond_the_fitted_view_is_named_once_the_map_is_dragged(gm):
    fight = Fight()
    fight.do("zones 3x2", "add Ann player", "Ann place 4,4")
    gm.play(fight.controller.campaign)
    view = gm.space.map.view
    gm.drag_map((20, 9), (5, 9))
    gm.session.edit(gm["Ann"].id, at=(38, 9))
    assert "Ann" in [label.text for label, _ in view.arrangement.labels]


# The dying


def test_the_row_of_a_sleeper_says_that_they_are_dying(gm):
    fight = warehouse()
    fight.do("Ganger 2 is Asleep")
    fight.edit("Ganger 4", wounds=16)
    gm.play(fight.controller.campaign)
    notes = [shown(gm, f"Ganger {number}").note for number in (2, 3, 4)]
    assert notes == ["Dying, asleep", "Asleep", "Dead"]
    assert "Ganger 2 (dying, asleep)" in dict(recap(gm.table))["Hurt"]


def test_the_row_of_someone_down_in_a_gunfight_says_that_they_are_dying(gm):
    fight = Fight("gunfight")
    fight.do("add Ann player")
    fight.edit("Ann", damage=fight["Ann"].full_health)
    gm.play(fight.controller.campaign)
    assert shown(gm, "Ann").note == "Dying, down"


# Squad


def test_the_mortally_wounded_look_dying_and_not_gone(gm):
    deck = Deck()
    deck.edit("Ada", wounds=3)
    deck.edit("Bo", wounds=4)
    deck.edit("Cy", wounds=3, out="Surrendered")
    gm.play(deck.controller.campaign)
    assert [token(gm, name).state for name in ("Ada", "Bo", "Cy")] == ["dying", "dead", "out"]
    assert token(gm, "Ada").harm == 3


@pytest.mark.parametrize("wounds", [0, 2])
def test_a_crowded_row_keeps_hidden_and_gives_up_the_side(gm, wounds):
    deck = Deck()
    deck.edit("Dee", hidden=True, wounds=wounds, stance="hold")
    gm.play(deck.controller.campaign)
    drawn = [chip.text for chip, _ in chip_rects(gm.row_rect("Dee"), shown(gm, "Dee"))]
    assert "Hidden" in drawn
    assert shown(gm, "Dee").chips[-1].text == "Blue"


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("square", ["I10", "J9"])
def test_the_head_of_a_move_is_not_under_the_token(gm, hidden, square):
    deck = Deck()
    deck.edit("Dee", hidden=hidden)
    deck.turn(f"Dee move {square}")
    gm.play(deck.controller.campaign)
    view = gm.space.map.view
    (head,) = (item for item in view.scene().items() if item.parentItem())
    middle = view.mapFromScene(head.sceneBoundingRect().center())
    assert not view.rect_of(gm["Dee"].id).contains(QPointF(middle))


# Vehicles


def test_no_heading_line_shows_through_a_vehicle_on_another_floor(gm):
    fight = warehouse()
    fight.do("Van heading 90")
    gm.play(fight.controller.campaign)
    gm.key("PgUp")
    view = gm.space.map.view
    assert token(gm, "Van").elsewhere
    body = view.rect_of(gm["Van"].id).adjusted(2, 2, -2, -2).toRect()
    with_handle = view.viewport().grab(body).toImage()
    view.turnable = False
    view.redraw()
    assert view.viewport().grab(body).toImage() == with_handle
