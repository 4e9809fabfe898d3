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
