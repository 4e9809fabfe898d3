"""Roster columns and gear lists."""

import pytest

from tests.fight import Fight
from tracker.core.errors import Refusal
from tracker.core.roster.format import Cells
from tracker.core.state.library import shipped_templates
from tracker.rules.registry import rule_set
from tracker.storage import rosters


def imported(tmp_path, text):
    path, fight = tmp_path / "roster.csv", Fight("gunfight")
    path.write_text(text, "utf-8")
    fight.bring_in(path)
    return fight


def test_the_short_roster_gives_sheets_that_can_fight(yard):
    hale = yard["Hale"]
    gun, vest = hale.in_hand, hale.worn("body")
    assert (hale.player, hale.strength, hale.dexterity, hale.health, hale.visibility) == (True, 4, 5, 20, 12)
    assert (gun.name, hale.skill(gun.skill), gun.ap, gun.damage, gun.loaded) == ("Carbine", 2, 2, "1d6", 30)
    assert (vest.ballistics, vest.durability, hale.worn("helmet")) == (6, 10, None)


def test_aliases_second_weapons_and_wear(tmp_path):
    unit = imported(
        tmp_path,
        "name,STR,DEX,HP,Armor,Helmet Ballistics,Gun,Skill,Mag,Ammo,Weapon 2,Skill 2,Range proficiency\n"
        "Vey,6,7,9 of 25,Soft vest,7,Carbine,3,4 of 20,45,Battle rifle,1,Close; medium\n",
    )["Vey"]
    assert (unit.strength, unit.dexterity, unit.health, unit.full_health) == (6, 7, 9, 25)
    assert (unit.worn("body").ballistics, unit.worn("helmet").ballistics) == (5, 7)
    assert [(unit.skill(w.skill), w.loaded, w.capacity) for w in unit.weapons] == [(3, 4, 20), (1, 20, 20)]
    assert (unit.proficient, unit.ammunition[0].count) == (("close", "mid"), 45)


def test_a_name_is_enough(tmp_path):
    fight = imported(tmp_path, "Name\nAda\nBo\n")
    fight.do("Ada shoot Bo", "Ada reload", dice="7 3 1")
    assert fight["Bo"].health == 17


@pytest.mark.parametrize(
    ("column", "text"), [("Damage", "lots"), ("Health", "0"), ("Fires", "laser"), ("Skills", "Medical")]
)
def test_a_bad_cell_is_refused_by_row_and_column(tmp_path, column, text):
    with pytest.raises(Refusal, match=f"Row 2, column {column}"):
        imported(tmp_path, f"Name,{column}\nAda,{text}\n")


def test_all_library_gear_survives_a_gear_list():
    rules = rule_set("gunfight")
    for template in (t for t in shipped_templates("gunfight") if t.kind in rules.schema.gear):
        cells, model = Cells(2, rules.roster.write_gear(template)), rules.schema.gear[template.kind].model
        read = rules.roster.read_gear(cells, template.kind, "Another")
        assert model(name="x", **read.data) == model(name="x", **template.data)


def test_stacked_injuries_survive_an_export(yard, tmp_path):
    yard.do("Hale injury Concussion 2")
    again = imported(tmp_path, rosters.roster_csv(yard.table))
    assert again.terms("Hale shoot Bandit")["Concussion"] == -2
