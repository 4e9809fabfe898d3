import csv
import io

import pytest

from tests.fight import Fight
from tracker.core.errors import Refusal
from tracker.core.state.library import shipped_templates
from tracker.storage import rosters


def imported(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text, "utf-8")
    fight = Fight("zones")
    fight.bring_in(tmp_path / "roster.csv")
    return fight


def test_an_export_shows_what_is_left(station):
    station.do("Rook takes 2 ap=2", "Rook shoot Raider", dice="2 2 2 2 2 2  2 2  1 2 2")
    rook = next(csv.DictReader(io.StringIO(rosters.roster_csv(station.table))))
    assert [rook[c] for c in ("Health", "Stress", "AR", "AP", "Ammo dice")] == [
        "5 of 6",
        "2",
        "3",
        "2",
        "2 of 3",
    ]


def test_aliases_and_worked_out_figures(tmp_path):
    odile = imported(
        tmp_path, "Name,STR,AGL,WIT,EMP,Ranged,Armor,Gun,Dmg,Ammo\nOdile,4,5,3,2,3,2,Harpoon,3,s\n"
    )["Odile"]
    assert (odile.health, odile.resolve, odile.ar, odile.skills) == (5, 3, 2, {"Ranged Combat": 3})
    assert (odile.weapons[0].ammo, odile.weapons[0].damage) == ("S", 3)


@pytest.mark.parametrize("ammo", ["lots", "4 of 3", "-1", "99"])
def test_bad_ammunition_names_its_cell(tmp_path, ammo):
    with pytest.raises(Refusal, match="Row 2, column Ammo dice"):
        imported(tmp_path, f"Name,Weapon,Ammo dice\nOdile,Gun,{ammo}\n")


def test_every_opponent_in_the_library_survives_a_roster(tmp_path):
    fight = Fight("zones")
    fight.do(
        *(f'add "{t.name}"' for t in shipped_templates("zones") if t.kind in fight.table.rules.schema.kinds)
    )
    again = imported(tmp_path, rosters.roster_csv(fight.table))
    assert [c.but(id="") for c in again.table.everyone()] == [c.but(id="") for c in fight.table.everyone()]
