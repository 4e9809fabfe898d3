import pytest

from tracker.core.errors import Refusal


def test_a_burst_rolls_attack_defence_hits_then_each_hit_then_the_save(street):
    # 13 + 9 beats 14 + 4; two hits: 16 to the torso wounds for 1, and 13 to a leg for 6.
    street.do("G1 burst Mara range=10", dice="9 4  3  3 6 5 5  9 5 4 4  5")
    mara = street["Mara"]
    assert (mara.wounds, street.sp("Mara", "torso"), street.sp("Mara", "left leg")) == (7, 13, 3)
    assert not mara.has("Stunned")
    assert street["Ganger 1"].weapons[0].loaded == 27


def test_the_defender_wins_a_tie(street):
    assert "miss" in street.do("G1 shoot Mara range=10", dice="5 4")


def test_tens_explode_for_both_sides(street):
    report = street.do("G1 shoot Mara range=10", dice="10 10 2  10 10 3")
    assert "= 35" in report
    assert "= 37" in report


def test_a_one_fumbles_however_good_the_shot(street):
    assert "weapon dropped" in street.do("Mara shoot G1 mod=50", dice="1 5 2")
    assert street["Ganger 1"].wounds == 0


def test_an_unaware_defender_rolls_a_bare_die(street):
    street.do("G1 shoot Mara range=150 unaware", dice="2 4  2 6 6 6 1")  # 13 − 10 + 2 beats 4
    assert street["Mara"].wounds == 1


@pytest.mark.parametrize(
    ("metres", "band", "modifier"),
    [(12.5, "Close", 0), (13, "Medium", -5), (25, "Medium", -5), (50, "Long", -10), (100, "Extreme", -15)],
)
def test_range_bands(street, metres, band, modifier):
    assert street.terms(f"Mara shoot G1 range={metres}")[band] == modifier


def test_with_no_map_the_range_is_remembered_both_ways(street):
    street.do("G1 shoot Mara range=40")
    assert "Long" in street.terms("Mara shoot G1")


def test_point_blank_hits_for_full_damage_unless_fumbled(street):
    street.do("Mara shoot G1 range=1", dice="2 3 1")
    assert street["Ganger 1"].wounds == 18 - 10 - 2
    street.do("Mara shoot G2 range=1", dice="1 2")
    assert street["Ganger 2"].wounds == 0


def test_rof_2_is_two_shots_in_one_action_without_penalty(street):
    street.start()
    street.do("next")
    report = street.do("Mara shoot G1 rounds=2", dice="2 9  3 9")
    assert "= 18" in report
    assert "= 19" in report
    assert (street["Mara"].turn.used, street["Mara"].weapons[0].loaded) == (1, 6)


def test_three_actions_take_one_three_and_five(street):
    street.start()
    street.do("G1 declare 3")
    for which, penalty in (("1st", -1), ("2nd", -3), ("3rd", -5)):
        assert street.terms("G1 shoot Mara")[f"{which} action"] == penalty
        assert "Warning" not in street.do("G1 shoot Mara", dice="2 9")
    assert "Warning" in street.do("G1 shoot Mara", dice="2 9")


def test_aim_builds_to_five_and_is_spent_by_the_shot(street):
    street.do(*["Mara aim"] * 6)
    assert street.terms("Mara shoot G1")["Aim"] == 5
    street.do("Mara shoot G1")
    assert "Aim" not in street.terms("Mara shoot G1")


def test_targeting_costs_three_and_rolls_no_location(street):
    assert street.terms("Mara shoot G1 left arm")["Targeting"] == -3
    street.do("Mara shoot G1 left arm", dice="9 2  2 2 2  1")
    assert street["Ganger 1"].damage_at == {"left arm": 4}


@pytest.mark.parametrize(
    ("metres", "rounds", "volley"), [(10, 25, 2), (200, 19, 1), (400, 20, -2), (10, 9, 0)]
)
def test_full_auto_gains_or_loses_one_for_each_ten_rounds(street, metres, rounds, volley):
    assert street.terms(f"Okafor auto G1 rounds={rounds} range={metres}").get("Volley", 0) == volley


@pytest.mark.parametrize(("rounds", "hits"), [(20, 14 + 2 + 5 - 18), (2, 1)])
def test_full_auto_hits_by_the_margin(street, rounds, hits):
    assert f": {hits} hit" in street.do(f"Okafor auto G1 rounds={rounds}", dice="5 7")


def test_full_auto_hits_are_capped_by_the_rounds_fired(street):
    assert ": 4 hits" in street.do("Okafor auto G1 rounds=4", dice="9 2")


def test_ten_hits_on_real_dice_take_two_prompts(street):
    street.begin("Okafor auto Van rounds=10")
    street.reply("=100")
    assert len({question.row for question in street.questions}) == 10
    street.reply(*["body", "5"] * 10)
    assert not street.questions


def test_an_empty_gun_is_refused_until_reloaded(street):
    street.do("G1 auto Van rounds=20", "G1 auto Van rounds=10")
    with pytest.raises(Refusal, match="empty"):
        street.do("G1 shoot Mara")
    street.do("G1 reload")
    assert street["Ganger 1"].weapons[0].loaded == 30


def test_a_pistol_cannot_burst(street):
    with pytest.raises(Refusal, match="ROF of 2"):
        street.do("Mara burst G1")


def test_an_active_dodge_adds_three_unless_unaware(street):
    street.start()
    street.do("Mara active dodge")
    assert "miss" in street.do("G1 shoot Mara", dice="8 4")
    assert "1 hit" in street.do("G1 shoot Mara unaware", dice="1  8 4")  # the SMG holds up


def test_partial_cover_rolls_leg_hits_again(street):
    street.do("G1 take cover Crates", "Mara shoot G1", dice="9 2  7 9 5  2 2 2  1")
    assert street["Ganger 1"].damage_at == {"right arm": 4}


def test_full_cover_takes_the_hit_first_and_wears_out(street):
    street.do("G1 take cover Wooden door", "Mara shoot G1", dice="9 2  5  5 5 2  1")
    door = next(iter(street.table.board.covers.values()))
    assert (street["Ganger 1"].wounds, door.protection, door.durability) == (12 - 5 - 2, 4, 8)
    street.do("G1 takes 12 torso cover")
    assert street["Ganger 1"].cover is None


def test_a_strike_adds_body_and_all_of_martial_arts(street):
    street.learn("Okafor", Martial_Arts=5)
    street.do("Okafor strike G1", dice="5 5  5 3  1")  # 2 + 2 + 5, less BTM 2
    assert street["Ganger 1"].wounds == 7


def test_a_weapon_adds_half_of_martial_arts(street):
    street.learn("Okafor", Martial_Arts=5)
    street.give("Okafor", "Club", skill="Martial Arts")
    street.do("Okafor strike G1", dice="5 5  5 3  1")
    assert street["Ganger 1"].wounds == 3 + 2 + 2 - 2


def test_after_a_parry_one_blow_takes_three_and_two_take_four_and_six(street):
    street.learn("Mara", Martial_Arts=5)
    street.start()
    assert "parried" in street.do("Mara parry", "G1 strike Mara", dice="4")

    def penalty():
        return sum(v for k, v in street.terms("Mara strike G1").items() if k not in ("REF", "Martial Arts"))

    assert penalty() == -3
    street.do("next", "Mara declare 2")
    assert penalty() == -4
    street.do("Mara strike G1")
    assert penalty() == -6


def test_a_failed_parry_falls_back_on_cuf_and_a_dodge_adds_two(street):
    assert "miss" in street.do("G1 strike Mara guard=parry", dice="5  6 5")
    assert "miss" in street.do("G1 strike Mara guard=dodge", dice="8 5")


def test_a_parrying_blade_shatters_on_a_one(street):
    street.edit("Mara", weapons=[])
    street.give("Mara", "Sword")
    street.do("G1 strike Mara guard=parry", dice="1 1")
    assert street["Mara"].weapons[0].broken


def test_a_grenade_on_five_is_one_entry_and_one_undo(street):
    street.give("Okafor", "Frag grenade", damage="16")
    street.do(
        "zones 2x1",
        *(f"{name} place {3 + i},4" for i, name in enumerate(["Mara", "Okafor", "Juno", "G1", "G2"])),
    )
    before = street.controller.campaign
    street.do("Okafor throw at=5,4", dice="8  2 2 2 2 2  1 1 9 1")
    assert [c.wounds for c in street.table.everyone()[:5]] == [1, 0, 2 + 4, 4, 4]
    assert [c.name for c in street.table.everyone() if c.has("Stunned")] == ["Ganger 1"]
    assert len(street.table.encounter.log) == len(before.encounter.log) + 1
    street.do("undo")
    assert street.controller.campaign == before


def test_a_missed_grenade_scatters_from_the_throwers_view(street):
    street.give("Okafor", "Frag grenade", damage="5")
    street.do("zones 3x1", "Okafor place 1,4", "G1 place 12,4", "G2 place 20,4")
    street.do("Okafor throw G1", dice="2 9  8 7  5 1")  # long by 7 m
    assert (street["Ganger 1"].wounds, street["Ganger 2"].wounds) == (0, 3)


def test_with_no_map_the_gm_ticks_who_a_grenade_catches(street):
    street.give("Ganger 1", "Frag grenade", damage="19")
    street.begin("G1 throw Mara mod=50")
    street.reply("2")
    street.reply("Van")
    assert street["Van"].left("body") == 60 - 9
    assert street["Mara"].wounds == 0


def test_a_skill_roll_passes_on_equal(street):
    assert "passed" in street.do("Mara roll Notice 15", dice="3")
    assert "failed" in street.do("Mara roll Notice 15", dice="2")
