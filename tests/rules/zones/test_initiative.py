"""Cards, actions and moves."""

from tests.rules.zones.station import Station, blanks


def cards(station):
    return [slot.initiative for slot in station.table.encounter.order]


def test_cards_are_dealt_lowest_first_and_drawn_again_each_round():
    station = Station(redraw=True)
    station.do("Vance initiative 4", "start", dice="9 2")
    assert (station.order, cards(station)) == (["Raider", "Vance", "Rook"], [2, 4, 9])
    station.do("next", "next", "next", dice="7 10 1")
    assert (station.order, cards(station)) == (["Rook", "Raider", "Vance"], [1, 7, 10])


def test_six_mooks_share_a_card_and_a_fast_creature_has_two_and_one_sheet(station):
    station.do("add 6 Zealot together", "add Stalker")
    station.lay_out(Stalker="A1")
    station.do("fire A1 2")
    station.start()
    assert (len(station.order), station.order.count("Stalker"), len(set(cards(station)))) == (6, 2, 6)
    turns = []
    for _ in range(5):
        station.do("next")
        turns.append(station.actor)
        if station.actor == "Stalker":
            assert "no actions" not in station.do("Stalker attack Rook 1", "Stalker does Drive cost=quick")
    assert turns.count(", ".join(f"Zealot {n}" for n in range(1, 7))) == 1
    assert station["Stalker"].damage == 2 * 2


def test_more_than_ten_all_get_a_card_of_their_own(station):
    station.do("add 12 Zealot", "start")
    assert cards(station) == list(range(1, 16))


def test_a_swap_lets_the_other_act_at_once_and_starts_no_turn_twice(station):
    station.lay_out(Rook="A1")
    station.do("fire A1 2")
    station.start()
    station.do("Rook swap Raider")
    assert (station.actor, station.order, cards(station)) == (
        "Raider",
        ["Raider", "Vance", "Rook"],
        [1, 2, 3],
    )
    station.do("next", "next")
    assert (station.actor, station["Rook"].damage) == ("Rook", 1)
    assert "already acted" in station.do("Rook swap Vance")


def test_surprise_ambush_and_hesitation_fix_the_cards(station):
    station.do("add Zealot", "ambush Raider", "Zealot surprise", "Rook is Hesitant", "start", dice="5")
    assert (station.order, cards(station)) == (["Zealot", "Raider", "Vance", "Rook"], [1, 2, 5, 10])
    station.do("next")
    assert station.terms("Raider shoot Rook")["Ambushing"] == 2
    station.do("next")
    assert "Ambushing" not in station.terms("Raider shoot Rook")


def test_a_round_has_one_slow_and_one_quick_action(station):
    station.start()
    assert "Warning" not in station.do("Rook shoot Raider", dice=blanks(11))
    assert "slow action" in station.do("Rook shoot Raider", dice=blanks(11))
    assert "no actions left" in station.do("Rook aim")
    station.do("next", "next", "next")
    assert "Warning" not in station.do("Rook aim", "Rook take cover")


def test_each_zone_moved_is_a_quick_action_and_the_broken_get_one(station):
    station.lay_out("4x1", Rook="A1", Vance="A1")
    station.edit("Vance", damage=6)
    station.start()
    assert "Warning" not in station.do("Rook move 2,2", "Rook move C1")
    assert "no actions left" in station.do("Rook move D1")
    assert "Warning" not in station.do("next", "Vance move B1")
    assert "broken" in station.do("Vance move C1")


def test_a_stunned_creature_misses_one_turn_for_each_card(station):
    station.do("add Skitterer")
    station.do("Skitterer takes stun=3", dice="2 2")
    station.start()
    station.do(*["next"] * 5)
    assert (station.table.clock.round, station.stunned("Skitterer")) == (2, 1)


def test_a_wall_sends_a_blast_the_long_way_and_the_gm_may_spare_someone(station):
    station.lay_out(Raider="B1", Vance="A1", Rook="A1")
    station.do("link A1 B1 wall")
    before = len(station.table.encounter.log)
    station.do("blast A1 5 spare=Rook")
    assert [station[name].damage for name in ("Raider", "Vance", "Rook")] == [1, 5, 0]
    assert len(station.table.encounter.log) == before + 1


def test_a_blast_with_no_map_is_ticked(station):
    station.do("blast 4 inside=Vance near=Raider")
    assert (station["Vance"].damage, station["Raider"].damage) == (4, 2)
