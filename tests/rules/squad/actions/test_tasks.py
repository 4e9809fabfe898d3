"""Healing, terminals, items, fire and gas."""

import pytest

from tests.fight import Fight
from tests.rules.squad.deck import Deck
from tracker.core.errors import Refusal
from tracker.core.roster.format import Cells
from tracker.core.state.library import shipped_templates


@pytest.mark.parametrize(("die", "wounds"), [(4, 2), (5, 1)])
def test_intelligence_4_heals_its_own_two_wounds_on_a_5(deck, die, wounds):
    deck.turn("Bo takes 2", "Bo heal", dice=str(die))
    assert deck["Bo"].wounds == wounds


@pytest.mark.parametrize(("ignores", "wounds"), [(False, 3), (True, 2)])
def test_a_mortal_wound_takes_10_and_the_medics_own_wounds_are_a_house_rule(ignores, wounds):
    deck = Deck(medic_ignores_wounds=ignores)
    deck.turn("Bo takes 1", "Ada takes 3", "Bo heal Ada", dice="6")
    assert deck["Ada"].wounds == wounds


@pytest.mark.parametrize(("die", "wounds"), [(2, 1), (3, 0)])
def test_a_patient_who_steps_away_is_healed_only_on_3_or_more(deck, die, wounds):
    deck.turn("Ada takes 1", "Bo heal Ada", "Ada move C2", dice=str(die))
    assert deck["Ada"].wounds == wounds


def test_a_wound_and_its_healing_in_one_turn_cancel(deck):
    deck.turn("Ada takes 3", "Bo heal Ada", "Cy shoot Ada", dice="6 6")
    assert deck["Ada"].wounds == 3


def test_a_sheet_left_to_its_player_has_its_wounds_announced(deck):
    deck.edit("Cy", left_to_player=True)
    deck.turn("Ada shoot Cy", dice="6")
    assert deck["Cy"].wounds == 0
    assert "Cy is to mark 1 wound" in deck.log


@pytest.mark.parametrize(("die", "sides"), [(3, ()), (4, ("Red",))])
def test_a_terminal_needs_a_kit_and_more_than_its_difficulty(deck, die, sides):
    deck.do("terminal A3 7 Airlock")
    assert "no technician's kit" in deck.warnings("Bo hack")
    deck.give("Bo", "Technician's kit")
    deck.turn("Bo use terminal A3", dice=str(die))
    assert deck.table.scene.terminals["A3"].used_by == sides


def test_the_stronger_of_two_takes_an_item_from_the_dead(deck):
    deck.put(Dee="B3", Cy="B4")
    deck.turn("Dee takes 4", "Ada pick up Knife", "Cy pick up Knife")
    assert [deck.carries(name) for name in ("Ada", "Cy", "Dee")] == [["Rifle"], ["Rifle", "Knife"], []]


def test_an_item_needs_a_slot_and_what_is_dropped_for_it_stays_on_the_floor(deck):
    deck.put(Dee="B3")
    deck.give("Dee", "Machine gun")
    deck.give("Ada", "Powered hammer")
    deck.do("Dee takes 4")
    with pytest.raises(Refusal, match="no free slot for Machine gun"):
        deck.do("Ada pick up Machine gun")
    deck.turn("Ada pick up Machine gun drop=Powered hammer")
    deck.turn("Bo pick up Powered hammer")
    assert (deck.carries("Ada"), deck.carries("Bo")) == (["Machine gun"], ["Medic's kit", "Powered hammer"])
    assert not deck.table.scene.floor


def test_an_exchange_takes_an_order_from_both(deck):
    deck.turn("Ada exchange Bo Rifle")
    assert deck.carries("Ada") == ["Rifle"]
    deck.turn("Ada exchange Bo Rifle", "Bo exchange Ada")
    assert (deck.carries("Ada"), deck.carries("Bo")) == ([], ["Medic's kit", "Rifle"])


def test_an_exchange_cannot_overfill_a_slot_but_a_swap_frees_it(deck):
    deck.give("Ada", "Machine gun")
    deck.give("Bo", "Heavy plate")
    deck.turn("Ada exchange Bo Machine gun", "Bo exchange Ada")
    assert deck.carries("Bo") == ["Heavy plate"]
    deck.turn("Ada exchange Bo Machine gun", "Bo exchange Ada Heavy plate")
    assert (deck.carries("Ada"), deck.carries("Bo")) == (["Heavy plate"], ["Machine gun"])


@pytest.mark.parametrize(("die", "wounds"), [(2, 1), (3, 0)])
def test_fire_wounds_on_its_fir_or_less_on_entering_and_as_a_turn_starts(deck, die, wounds):
    deck.do("fire C2 2", "Ada move C2", "resolve", dice=f"{die} 3 3 {die}")
    assert deck["Ada"].wounds == 2 * wounds


def test_a_jump_clears_a_fire(deck):
    deck.give("Ada", "Jump armour")
    deck.turn("fire C2 1", "Ada jump D2", dice="3")
    assert "burns Ada" not in deck.log


def test_gas_costs_one_order_unless_strength_and_a_die_beat_5_plus_its_strength(deck):
    deck.do("gas A1 sleep 2", dice="4 6")
    assert (deck["Ada"].has("Gassed"), deck["Bo"].has("Gassed")) == (True, False)
    deck.do("undo", "Ada move C2", "gas A1 sleep 2", "resolve", dice="4 6")
    assert (deck.at("Ada"), deck["Ada"].has("Gassed")) == ("B2", False)


def test_a_mask_keeps_gas_out_and_smoke_offers_a_modifier(deck):
    deck.edit("Cy", sealed=True)
    deck.do("gas B6 sleep 20", "gas B4 smoke")
    shot = deck.controller.rules.actions["shoot"](who=deck["Ada"].id, at=deck["Cy"].at)
    assert (deck["Cy"].conditions, shot.preview(deck.table).offered) == ((), (("Smoke", -2),))


def test_a_roster_places_and_arms_everyone(deck):
    assert deck.at("Ada", "Bo", "Cy", "Dee") == "B2 A2 B5 J10"
    assert [deck[name].items[0].use for name in ("Ada", "Bo", "Dee")] == [
        "ranged weapon",
        "medic's kit",
        "melee weapon",
    ]


def test_a_roster_square_off_the_board_is_refused_by_row_and_column(tmp_path):
    (path := tmp_path / "roster.csv").write_text("Name,Square\nAda,K11\n", "utf-8")
    with pytest.raises(Refusal, match="Row 2, column Square"):
        Fight("squad").bring_in(path)


def test_the_library_fits_its_slots_and_its_items_survive_a_gear_list(deck):
    rules = deck.controller.rules
    for template in shipped_templates("squad"):
        if template.kind == "person":
            sheet = rules.sheets.new_combatant("", template.name, "person").but(**template.data)
            assert sheet.has_room_for(sheet.items)
            assert sheet.strength + sheet.dexterity + sheet.intelligence == 9
        elif template.kind == "item":
            read = rules.roster.read_gear(Cells(2, rules.roster.write_gear(template)), "item", "Unknown")
            assert read.data.items() >= template.data.items()
