"""The weapon picked with W, on the sheet and through undo."""

import pytest


@pytest.fixture
def ambush(gm):
    gm.start(sample="cinematic")
    mara = gm["Mara"]
    pistol = mara.weapons[0]
    gm.session.edit(mara.id, weapons=[pistol, pistol.but(name="Carbine", skill="Rifle", accuracy=0)])
    return gm


def prime(gm):
    return next(int(tile.value) for tile in gm.space.sheet.sheet.tiles.shown if tile.name == "PRIME")


def test_prime_follows_the_weapon_before_she_acts(ambush):
    assert prime(ambush) == 14
    ambush.key("W")
    assert prime(ambush) == 6, "REF 8, less 2 for a Serious wound, and no Rifle skill"


def in_hand(gm):
    return gm.space.bar.actor_row.weapon.text()


def shoot(gm):
    gm.key("S")
    gm.type("ganger 2")


def finish(gm):
    while gm.prompt:
        gm.key("*" if hasattr(gm.prompt, "fields") else "Return")


def test_undoing_a_shot_leaves_her_the_weapon_that_she_picked(ambush):
    ambush.key("W")
    shoot(ambush)
    finish(ambush)
    assert ambush["Mara"].wielding == "Carbine"
    ambush.key("Ctrl+Z")
    assert ambush["Mara"].wielding != "Carbine"
    assert in_hand(ambush).startswith("Carbine")


def test_so_does_dropping_the_shot_at_its_prompt(ambush):
    ambush.key("W")
    shoot(ambush)
    assert ambush.prompt
    ambush.key("Esc")
    assert in_hand(ambush).startswith("Carbine")


def test_a_later_attack_with_another_weapon_ends_the_pick(ambush):
    ambush.key("W")
    shoot(ambush)
    finish(ambush)
    ambush.key("/")
    ambush.type("mara shoot g1 weapon=heavy")
    finish(ambush)
    assert in_hand(ambush).startswith("Heavy pistol")
