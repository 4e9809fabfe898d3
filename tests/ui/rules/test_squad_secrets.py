"""Two sides at one laptop: the curtain, the seals, and the strict setting. Red orders first."""

import pytest
from PySide6.QtWidgets import QDialog

from tests.rules.squad.deck import Deck
from tracker.control.campaign.document import Document


def sit_down(gm, **settings):
    deck = Deck(**settings)
    deck.give("Ada", "Rifle", "Knife")
    deck.do("Ada dice real")
    gm.play(deck.controller.campaign)
    return gm


@pytest.fixture
def game(gm):
    return sit_down(gm)


@pytest.fixture
def strict(gm):
    return sit_down(gm, strict=True)


def curtain(gm):
    return gm.space.curtain.title.text() if gm.space.curtain.isVisible() else ""


def broken_seals(gm):
    return [entry.told for entry in gm.table.encounter.log if entry.headline == "A seal is broken"]


def command(gm, line):
    gm.key("/")
    gm.type(line)
    gm.activate()


def red_seals(gm):
    """Ada shoots at Cy, Bo waits, and Blue takes the laptop."""
    gm.key("S")
    gm.click_map("Cy")
    gm.key("Return", "N", "Space")
    assert curtain(gm) == "Pass the laptop to Blue"
    gm.key("Return")


def both_seal(gm):
    red_seals(gm)
    gm.key("N", "N", "Space")
    assert curtain(gm) == "Both look now"
    gm.key("Return")


def test_a_turn_goes_from_curtain_to_curtain(game):
    both_seal(game)
    game.type("3")
    assert (game["Cy"].wounds, curtain(game)) == (1, "")
    game.click("Hand over")
    assert curtain(game) == "Pass the laptop to Red"
    game.key("Return")
    assert (game.table.clock.round, game.session.actor, broken_seals(game)) == (2, game["Ada"].id, [])


def test_a_turn_with_no_real_dice_also_waits_for_both_to_look(game):
    game.key("N", "N", "Space", "Return", "N", "N", "Space")
    assert (curtain(game), game.table.clock.round) == ("Both look now", 2)


def test_the_curtain_hides_everything_and_takes_no_other_key(gm):
    pictures = []
    for line in ("ada shoot cy", "ada move c2"):
        command(sit_down(gm), line)
        gm.key("N", "Space")
        before = gm.session.controller.campaign
        gm.key("Space", "N", "R", "Ctrl+Z", "Esc", "E", "/")
        assert gm.session.controller.campaign is before
        assert (curtain(gm), gm.space.curtain.size()) == ("Pass the laptop to Blue", gm.space.size())
        pictures.append(gm.space.grab().toImage())
    assert pictures[0] == pictures[1]
    assert pictures[0].pixel(20, 20) == pictures[0].pixel(700, 60) == pictures[0].pixel(1300, 600)


SLIPS = {
    "R": (lambda gm: gm.key("R"), "the turn is resolved without all the orders of Blue"),
    "undo": (lambda gm: gm.key("Ctrl+Z"), "the sealed orders of Red are reopened"),
    "a drag": (
        lambda gm: gm.drag_map("Ada", gm.table.space.centre("C2")),
        "Ada's order is set by another side",
    ),
    "a typed line": (lambda gm: command(gm, "ada withdraw"), "Ada's order is set by another side"),
    "changing sides": (
        lambda gm: gm.session.edit(gm["Ada"].id, side="Blue"),
        "the sealed orders of Red are shown",
    ),
    "a house rule": (
        lambda gm: change_settings(gm, open_orders=True),
        "the sealed orders of Red are shown",
    ),
}


def change_settings(gm, **changes):
    controller = gm.session.controller
    campaign = controller.campaign
    controller.change("house rules", campaign.but(settings=campaign.settings.but(**changes)))


@pytest.mark.parametrize("slip", SLIPS)
def test_no_slip_crosses_a_seal_and_crossing_one_is_logged(game, slip):
    do, reason = SLIPS[slip]
    red_seals(game)
    before = game.session.controller.campaign
    for answer in ("Return", "Esc"):
        do(game)
        game.settle()
        assert (curtain(game), game.table.campaign) == ("Break the seal?", before)
        game.key(answer)
        assert (curtain(game), game.table.campaign) == ("", before)
    do(game)
    game.settle()
    game.click("Break the seal")
    assert broken_seals(game) == [reason]


def test_esc_at_the_dice_asks_and_the_prompt_is_still_there(game):
    both_seal(game)
    game.key("Esc")
    assert curtain(game) == "Break the seal?"
    game.key("Esc")
    game.type("3")
    assert (game["Cy"].wounds, broken_seals(game)) == (1, [])


def test_going_back_from_the_reveal_is_logged_and_hands_the_laptop_back(game):
    both_seal(game)
    game.key("Esc")
    game.click("Break the seal")
    assert (curtain(game), broken_seals(game)) == (
        "Pass the laptop to Blue",
        ["orders that were revealed can be changed"],
    )


def test_retyping_a_die_breaks_no_seal(game):
    both_seal(game)
    game.type("3")
    game.key("Alt+Left")
    game.type("miss")
    assert (game["Cy"].wounds, curtain(game), broken_seals(game)) == (0, "", [])


def test_a_broken_seal_stays_in_the_log_through_undo_and_a_restart(gm, tmp_path):
    path = tmp_path / "duel.tracker"
    document = Document.at(Deck().controller.campaign, path)
    document.autosave()
    document.close()
    gm.start(path).key("Return", "N", "N", "Space", "Return", "Ctrl+Z")
    gm.click("Break the seal")
    assert curtain(gm) == "Pass the laptop to Red"
    gm.key("Return", "Ctrl+Z")
    gm.start(path)
    assert curtain(gm) == "Pass the laptop to Red"
    gm.key("Return", "Ctrl+Z")
    assert (gm["Ada"].order, len(broken_seals(gm))) == (None, 1)
    gm.menu("Edit", "Redo")
    gm.menu("Edit", "Redo")
    assert (gm["Bo"].order.kind, len(broken_seals(gm))) == ("wait", 1)


def test_the_weapon_picked_for_a_sealed_order_is_not_highlighted(gm):
    sheets = []
    for keys in (["S"], ["W", "F"]):
        sit_down(gm).key(*keys)
        gm.type("b3")
        gm.key("N", "Space", "Return")
        gm.click_row("Ada")
        sheets.append(gm.space.sheet.sheet.slots.shown)
    assert sheets[0] == sheets[1]


def test_someone_left_without_an_order_looks_sealed_like_the_rest(game):
    game.key("N", "Space", "Return", "Return")
    game.click_row("Bo")
    assert game.space.sheet.sheet.order.shown.title == "Order sealed"


def test_a_gm_who_enters_every_order_gets_no_curtain(gm):
    sit_down(gm, open_orders=True).key("N", "N", "Space", "Ctrl+Z", "R")
    assert (gm.table.clock.round, curtain(gm), broken_seals(gm)) == (2, "", [])


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("ada move e2", "E2 is not next to B2"),
        ("ada shoot cy mod=3", "nobody can add a bonus"),
        ("cy move b6", "It is not the turn of Blue"),
    ],
)
def test_strict_play_refuses_an_order_past_the_rules(strict, line, refusal):
    strict.session.type_command(line)
    assert refusal in strict.notice
    assert (strict.prompt, [c.order for c in strict.table.everyone()]) == (None, [None] * 4)


def test_strict_play_keeps_the_other_sides_sheets_closed(strict):
    strict.click_row("Cy")
    assert (strict.space.sheet.who, "closed" in strict.notice) == (strict["Ada"].id, True)
    strict.key("Ctrl+G")
    assert not any(dialog.isVisible() for dialog in strict.window.findChildren(QDialog))
    strict.key("S")
    strict.click_map("Cy")
    assert strict.session.form.preview.summary == "against ⟦" + strict["Cy"].id + "⟧, whose sheet is closed"
    assert strict.session.form.action.trial(strict.table) is None


def test_strict_play_shows_no_sheet_while_both_look(strict):
    both_seal(strict)
    assert strict.space.sheet.who is None
    strict.type("3")
    assert (strict.space.sheet.who, strict.space.bar.actor_row.isVisible()) == (None, False)
    strict.key("Space", "Return")
    assert (strict.space.sheet.who, broken_seals(strict)) == (strict["Ada"].id, [])


@pytest.mark.parametrize(
    ("cheat", "reason"),
    [
        (lambda gm: change_settings(gm, strict=False), "every sheet can be read"),
        (lambda gm: gm.session.type_command("ada place h8"), "Ada's sheet or square is changed by hand"),
        (lambda gm: gm.session.type_command("cy out Fled"), "Cy's sheet or square is changed by hand"),
        (lambda gm: gm.session.type_command("obstacle h8 high"), "the board is changed by hand"),
    ],
)
def test_going_round_strict_play_breaks_a_seal(strict, cheat, reason):
    cheat(strict)
    strict.settle()
    strict.click("Break the seal")
    assert broken_seals(strict) == [reason]


def test_w_leaves_a_sealed_sides_weapon_alone(game):
    red_seals(game)
    ada = game["Ada"].id
    picked = game.session.weapons.current(ada)
    game.session.act_as(ada)
    game.key("W")
    assert game.session.weapons.current(ada) == picked
