import pytest

from tests.rules.cinematic.street import Street
from tracker.core.combat import overview


@pytest.fixture
def grabbed(street):
    street.start()
    street.do("Okafor grapple G1", dice="9 2")
    street.next_turn()
    return street


def test_a_kick_is_a_d6_with_body_martial_arts_and_style(street):
    street.learn("Okafor", Martial_Arts=3)
    street.edit("Okafor", style={"kick": 2})
    assert street.terms("Okafor kick G1")["Style"] == 2
    street.do("Okafor kick G1", dice="5 5  5 4  1")
    assert street["Ganger 1"].wounds == 4 + 2 + 3 - 2


def test_a_disarm_with_a_weapon_costs_three_and_does_half_to_the_arm(street):
    street.arm("Mara", "Club", damage="11")
    assert street.terms("Mara disarm G1")["Targeting"] == -3
    street.do("Mara disarm G1", dice="9 2  1")
    assert (street["Ganger 1"].weapons[0].fault, street["Ganger 1"].damage_at) == (
        "dropped",
        {"right arm": 4},
    )


def test_a_hold_needs_a_grapple_in_an_earlier_turn(street):
    street.start()
    street.do("G1 declare 2", "G1 grapple Juno", dice="9 2")
    assert "earlier turn" in street.do("G1 hold Juno")


def test_a_throw_takes_a_stun_save_at_two_less_even_through_armour(grabbed):
    grabbed.do("Okafor throw down G1", dice="9 2  2 1  4")
    assert [c.name for c in grabbed["Ganger 1"].conditions] == ["Prone", "Stunned"]


def test_a_hold_lasts_until_an_escape(grabbed):
    grabbed.do("Okafor hold G1", dice="9 2")
    assert "is held" in grabbed.do("G1 shoot Mara", dice="2 9")
    grabbed.do("G1 escape Okafor", dice="9 2")
    assert not grabbed["Ganger 1"].conditions


def test_a_choke_ignores_armour_and_goes_on_each_turn(grabbed):
    grabbed.do("next", "next", "Okafor choke G1", dice="9 2  4 1")
    grabbed.next_turn()
    grabbed.do("next", "next", dice="5 1")
    assert grabbed["Ganger 1"].damage_at == {"torso": 2 + 3}


def test_a_sweep_is_worth_two_each_way_through_the_next_turn(street):
    street.start()
    street.do("G1 sweep Mara", dice="9 2")
    street.next_turn()
    assert (street.terms("G1 strike Mara")["Target swept"], street.terms("Mara strike G1")["Swept"]) == (
        2,
        -2,
    )
    street.next_turn()
    assert "Swept" not in street.terms("Mara strike G1")


def test_a_mono_blade_doubles_on_a_ten_and_breaks_on_a_fumble(street):
    street.arm("Ganger 1", "Mono knife")
    street.do("G1 strike Juno", dice="10 2 2  5 2 2  1")
    assert street["Juno"].damage_at == {"right arm": 8 - 2}
    street.do("G1 strike Juno", dice="1 2 2")
    assert street["Ganger 1"].weapons[0].broken


@pytest.mark.parametrize(("die", "broken"), [(4, True), (5, False)])
def test_a_parrying_mono_blade_breaks_on_four_in_ten(street, die, broken):
    street.arm("Mara", "Mono sword")
    street.do("G1 strike Mara guard=parry", dice=f"1 {die}")
    assert street["Mara"].weapons[0].broken == broken


def test_a_chair_takes_the_damage_that_it_deals(street):
    street.do("G1 improvise Chair 2d6", "G1 strike Okafor torso", dice="9 2  5 5")
    assert street["Ganger 1"].weapons[-1].broken


def test_a_human_shield_of_body_6_in_sp_14_is_sp_17_and_sdp_24(street):
    everywhere = dict.fromkeys(("head", "torso", "right arm", "left arm", "right leg", "left leg"), 14)
    street.edit("Ganger 1", armour=[{"name": "Suit", "sp": everywhere}])
    assert "SP 17, SDP 24" in street.do("Juno shield G1", dice="9 2")
    street.do("Juno takes 21 right arm cover")
    assert (street["Juno"].wounds, street["Ganger 1"].wounds) == (2 + 21 - 17 - 2, 21 - 14 - 2)


def test_a_struggling_shield_must_be_grappled_each_turn(street):
    street.start()
    street.do("Mara shield G2", dice="9 2")
    street.do("next", dice="2 9")
    assert (street["Mara"].cover, street["Ganger 2"].conditions) == (None, ())


def test_a_group_grapples_with_its_best_skill_and_crowds_its_target(street):
    street.learn("Ganger 2", Brawling=4)
    terms = street.terms("G1 grapple Mara helpers=G2,Juno")
    assert (terms["Group's best skill"], terms["Helpers"]) == (4, 4)
    street.do("G1 grapple Mara helpers=G2,Juno", dice="9 2")
    assert street.terms("Mara strike G1")["In a crowd"] == -6
    assert "moves 5 m" in street.do("Mara push through", dice="3")


@pytest.mark.parametrize(
    ("check", "needs"), [("complex", 15), ("rout", 15), ("seek", 13), ("cross", 15), ("face", 18)]
)
def test_the_five_cool_checks(street, check, needs):
    assert "keeps cool" not in street.do(f"Okafor cool {check} mod=1", dice=str(needs - 10))
    assert "keeps cool" in street.do(f"Okafor cool {check} mod=1", dice=str(needs - 9))


def test_leadership_helps_against_rout_and_ends_one(street):
    street.learn("Okafor", Leadership=4)
    assert street.terms("Mara cool rout")["Leadership"] == 4
    assert "flees" in street.do("Mara cool rout", dice="1 2")
    street.do("Okafor rally Mara", dice="3")
    assert not street["Mara"].has("Routed")


def test_the_routed_recover_on_a_save_under_cool(street):
    assert "still routed" in street.do("Mara is Routed", "Mara steady", dice="7")
    assert "recovers" in street.do("Mara steady", dice="6")


def test_someone_frozen_is_easier_to_hit_and_gets_no_cover(street):
    street.do("G1 take cover Brick wall", "G1 cool seek", dice="2")
    assert street.terms("Mara shoot G1")["Target frozen"] == 1
    street.do("Mara shoot G1", dice="9 2  5 2 2 2  1")
    assert street["Ganger 1"].wounds == 4


def test_a_wound_can_leave_a_rout_check_owed():
    street = Street(rout_reminders=True)
    street.do("G1 takes 4 left arm", dice="1")
    assert [owed.label for owed in street["Ganger 1"].owed] == ["Rout check"]


@pytest.mark.parametrize(
    ("ground", "metres", "spent"),
    [("easy", 6, ""), ("easy", 7, "running"), ("rough", 3, ""), ("rough", 4, "running")],
)
def test_moving_past_ma_is_a_run_that_takes_the_turn(street, ground, metres, spent):
    street.do("zones 1x1", "G1 place 1,4", f"terrain A1 {ground}")
    street.start()
    street.do(f"G1 move {1 + metres},4")
    assert street["Ganger 1"].turn.spent_on == spent


def test_a_climber_who_fails_twice_falls(street):
    street.do("Mara climb rope", "Mara climb", dice="7 7")
    assert street["Mara"].height == 6 + 3
    street.do("Mara climb", dice="2 2  4 4 4  1")
    assert (street["Mara"].height, street["Mara"].wounds) == (0, 9 - 3)


def test_a_fall_of_two_thirds_of_ref_is_safe(street):
    assert "lands safely" in street.do("Mara falls 5")


def test_gear_adds_to_ev():
    street = Street(weapon_ev=True)
    street.give("Mara", "Light pistol", "Carbine")
    assert street.stat("Mara", "REF") == 8
    street.give("Mara", "Shotgun")
    street.edit("Mara", carried=23, burdens=["someone on the back"])
    assert street.stat("Mara", "REF") == 8 - 1 - 1 - 2


def test_notice_counts_helmets_expertise_and_drones(street):
    street.do("add Small drone")
    assert street.terms("Okafor notice sense=hearing expert") == {
        "INT": 6,
        "Notice": 4,
        "Helmet": -3,
        "Expertise": 2,
    }
    assert street.terms("Okafor notice hood=yes")["Helmet"] == -2
    assert street.summary("Mara notice Small drone").endswith("against 25")


@pytest.mark.parametrize(("options", "wounds"), [("", 8 - 2 - 3), ("cover=no", 8 - 3), ("unarmoured", 8 - 3)])
def test_a_typed_hit_meets_a_held_shield_unless_the_gm_says_otherwise(street, options, wounds):
    street.edit("Mara", armour=[])
    street.edit("Ganger 1", armour=[])
    street.do("G1 is Dead", "Mara shield G1", dice="1")  # SP is the body's BTM of 2
    street.do(f"Mara takes 8 torso {options}")
    assert street["Mara"].wounds == wounds


def chips(street, name):
    row = overview.row(street.table, street[name].id)
    return [street.table.encounter.named(chip.text) for chip in row.chips]


def test_the_holders_row_says_whom_they_hold(street):
    street.do("Mara grapple G2", dice="9 2")
    assert chips(street, "Mara") == ["Grappling Ganger 2"]
    street.do("Mara hold G2", dice="9 2")
    assert chips(street, "Mara") == ["Holding Ganger 2"]
    street.do("Mara shield G2", dice="9 2")
    assert chips(street, "Mara") == ["Shield: Ganger 2"]
    street.do("Mara let go")
    assert chips(street, "Mara") == []


@pytest.mark.parametrize(
    ("state", "purpose"),
    [("Prone", "to keep Ganger 2 as a shield"), ("Dead", "a BODY save to hold up Ganger 2")],
)
def test_the_shields_upkeep_says_what_the_roll_is_for(street, state, purpose):
    street.start()
    street.do("Mara shield G2", f"G2 is {state}", dice="9 2")
    street.edit("Mara", dice="real")
    street.begin("next")
    assert street.table.encounter.named(street.questions[0].purpose) == purpose
