import pytest

from tests.fight import Fight
from tracker.core.errors import Refusal
from tracker.core.roster.format import Cells
from tracker.core.state.library import shipped_templates
from tracker.storage.rosters import roster_csv


def imported(tmp_path, text):
    fight, path = Fight("tactical"), tmp_path / "roster.csv"
    path.write_text(text, "utf-8")
    fight.bring_in(path)
    return fight.table.everyone()[0]


def test_a_row_becomes_a_sheet_and_the_library_fills_in_the_weapon(yard):
    ines, rifle = yard["Ines"], yard["Ines"].weapons[0]
    assert (ines.physique, ines.reflexes, ines.protection, ines.player) == (3, 4, 2, True)
    assert (ines.rank(rifle.skill), rifle.use_dc, rifle.damage, rifle.two_handed) == (2, 8, 4, True)


def test_other_headings_and_a_second_weapon(tmp_path):
    sheet = imported(
        tmp_path,
        "Name,Physique,Reflexes,Armor,Weapon,DC,DMG,Weapon 2,Range 2,Damage 2,Traits 2,Rank 2,HP\n"
        "Ada,2,5,1,Needler,9,2,Pipe,melee,half,Improvised; two-handed,3,12\n",
    )
    needler, pipe = sheet.weapons
    assert (sheet.physique, sheet.reflexes, sheet.protection, sheet.capacity) == (2, 5, 1, 12)
    assert (needler.use_dc, needler.damage, needler.melee) == (9, 2, False)
    assert (pipe.damage, pipe.keywords, sheet.rank(pipe.skill)) == (None, ["Two Handed", "Improvised"], 3)


@pytest.mark.parametrize(
    ("column", "cell"), [("Use DC", "hard"), ("Keywords", "Sharp"), ("Skills", "Stealth")]
)
def test_a_bad_cell_is_refused_by_row_and_column(tmp_path, column, cell):
    with pytest.raises(Refusal, match=f"Row 2, column {column}: “{cell}”"):
        imported(tmp_path, f"Name,Weapon,{column}\nAda,Pistol,{cell}\n")


def test_all_the_starter_gear_survives_a_gear_list(yard):
    rules = yard.controller.rules
    for template in (t for t in shipped_templates("tactical") if t.kind in rules.schema.gear):
        model, cells = rules.schema.gear[template.kind].model, Cells(2, rules.roster.write_gear(template))
        again = rules.roster.read_gear(cells, template.kind, "Copy")
        assert model(name="Copy", **again.data) == model(name="Copy", **template.data)


def test_two_weapons_of_one_name_are_told_apart(yard):
    yard.give("Guard", "Pistol")
    assert [weapon.name for weapon in yard["Guard"].weapons] == ["Pistol", "Pistol 2"]


def test_a_pair_of_pistols_stays_in_hand_through_a_copy_and_a_roster(tmp_path):
    fight = Fight("tactical")
    fight.do("add Gunslinger", "Gunslinger duplicate", "Gunslinger remove")
    sheet = imported(tmp_path, roster_csv(fight.table))
    assert [weapon.name for weapon in sheet.in_hand] == ["Pistol", "Holdout pistol"]
