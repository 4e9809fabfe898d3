import codecs
import contextlib
import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fight import Fight
from tests.storage.importers.files import (
    PARTY,
    archive,
    imported,
    ods,
    png,
    read,
    two_rooms,
    xlsx_of,
    xlsx_rows,
)
from tracker.control.campaign import library
from tracker.control.views import import_report
from tracker.core.errors import Refusal
from tracker.core.state.library import shipped_templates
from tracker.rules.cinematic.model.combatant import STATS
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.storage import limits, rosters
from tracker.storage.exporters import exports
from tracker.storage.importers import reader

HEADER, *ROWS = PARTY.splitlines()
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
MESSY = {
    "semicolons and decimal commas": PARTY.replace(",", ";").replace("12.5", "12,5"),
    "tabs": PARTY.replace(",", "\t"),
    "a separator line": "sep=|\n" + PARTY.replace(",", "|"),
    "a Markdown table": "".join(f"| {r.replace(',', ' | ')} |\n" for r in (HEADER, "---,---", *ROWS)),
    "a byte order mark": codecs.BOM_UTF8 + PARTY.encode(),
    "UTF-16": PARTY.replace(",", "\t").encode("utf-16"),
    "Windows-1250": PARTY.replace("\n", "\r\n").encode("cp1250"),
    "old Mac line ends": PARTY.replace("\n", "\r"),
    "a title and empty rows": "The party, as of May\n,,,\n\n" + PARTY.replace("\n", "\n,,\n"),
    "stray spaces": PARTY.replace(",", " ,\xa0"),
    "other column names": "\n".join(
        ["character,TEAM,Ref.,BT,gun,Skill,Accuracy,Dmg,Shots,Range (m),Armor", *ROWS]
    ),
    "signs and capitals": PARTY.replace(",1,3d6 AP", ",+1,3D6AP").replace(",-1,", ",−1,"),
    "a side spelt another way": PARTY.replace("Bram,Crew", "Bram,crew."),
    "the header again, a total and a note": f"{HEADER}\n{ROWS[0]}\n{HEADER}\n"
    + "\n".join([*ROWS[1:], "Total,,26,31", "", "Printed on Friday"]),
    "a column to each character": "\n".join(map(",".join, zip(*csv.reader(PARTY.splitlines()), strict=True))),
    "xlsx": xlsx_of(Notes=xlsx_rows("Bring snacks"), Party=xlsx_rows(PARTY)),
    "merged cells": xlsx_of(
        A=xlsx_rows(PARTY.replace("Bram,Crew", "Bram,"))
        + '</sheetData><mergeCells><mergeCell ref="B4:B5"/></mergeCells><sheetData>'
    ),
    "fenced": f"```csv\n{PARTY}```\n",
    "ods": ods(PARTY),
}


def test_a_clean_roster_is_read_as_written():
    found = read(PARTY).checked()
    first, pistol = found.sheets[0], found.sheets[0]["weapons"][0]
    assert (first["name"], first["player"], first["stats"]["BODY"]) == ("Żaneta", True, 7)
    assert [pistol[k] for k in ("damage", "piercing", "accuracy", "range")] == ["3d6", True, 1, 12.5]
    assert "COOL = 6 for Żaneta, Paweł, Ines and Bram" in found.defaults
    assert found.remarks == []


@pytest.mark.parametrize(
    ("rules", "roster"),
    [
        ("zones", "Name,Strength,Armour,Weapon,Ammo dice\nRook,3#,2#,Carbine,3#"),
        ("gunfight", "Name,Strength,Weapon,Rounds,Ammo\nHale,4#,Carbine,30#,60#"),
    ],
)
def test_whole_numbers_may_end_in_point_zero(rules, roster):
    pointed, plain = (read(roster.replace("#", end), rules).checked() for end in (".0", ""))
    assert pointed.sheets == plain.sheets


def test_between_two_spellings_of_a_side_the_plainer_wins():
    found = read("Name,Side,REF\nMara,crew.,8\nJuno,Crew,7\n")
    assert [(sheet["side"], sheet["player"]) for sheet in found.sheets] == [("Crew", True)] * 2


def test_the_preview_says_when_the_fight_would_have_no_players_character():
    (remark,) = read("Name,Side,REF\nMara,Red,8\n").remarks
    assert remark.startswith("Nobody here is a player's character")


@pytest.mark.parametrize("mess", MESSY)
def test_a_messy_roster_reads_the_same_as_a_clean_one(mess):
    assert read(MESSY[mess]).checked().sheets == read(PARTY).sheets


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Zoë René", "cp1252"),
        ("Muñoz", "cp1252"),
        ("Søren", "cp1252"),
        ("Dvořák Šárka", "cp1250"),
        ("สมชาย ใจดี", "cp874"),
        ("Борис", "cp1251"),
    ],
)
def test_accented_names_survive_a_windows_code_page(names, encoding):
    assert read(f"Name,REF\n{names},5".encode(encoding)).sheets[0]["name"] == names


def test_a_guessed_code_page_is_owned_up_to_and_can_be_changed():
    content = "Name,REF\nRęka,5".encode("cp1250")
    assert read(content).remarks[0].startswith("Read as Windows-125")
    assert "Western European" in read("Name,REF\nZoë René,5".encode("cp1252")).remarks[0]
    assert read(content, encoding="cp1250").sheets[0]["name"] == "Ręka"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,REF\nAda,5\n\nBo,about 8", "Row 4, column REF: “about 8” is not a number"),
        (
            "Name;Weapon;Range\nAda;Rifle;1,200",
            "Row 2, column Range: “1,200” could be thousands or a decimal",
        ),
        ("Name,REF\nAda,7.5", "Row 2, column REF: “7.5” is not a whole number"),
        ("Name,Weapon,Range\nAda,Rifle,12,5", "Row 2, column D: “5” is past the last heading"),
        ('Name,REF\n"Ada,5\nBo,6', "Row 2, column 1: a quotation mark is opened and never closed"),
        ("Name,REF,ref\nAda,5,6", "Row 2, column REF: columns B and C both give it"),
        ("Name,Weapon,Damage\nAda,Cannon,1001d6", "more than 1,000 dice"),
        ("Ada,5,6\nBo,6,7", "no Name column"),
        ("Name,REF", "no rows"),
        ("Notes\nREF\nBODY\nCOOL", "no Name column"),
        ("", "empty"),
        (PARTY.encode("utf-16-le"), "save it again as CSV UTF-8"),
        (codecs.BOM_UTF8 + b"Name\nZo\xeb", "damaged or cut short"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read(content).checked()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "Name\n" + "Ada\n" * 20_001, "20,000 rows"),
        (lambda: "Name" + ",x" * 1000, "1,000 columns"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: "[" * 70 + "]" * 70, "nested"),
        (lambda: png(claims=(10_001, 10_000)), "100 megapixels"),
        (lambda: png()[:-20], "cut short"),
        (lambda: archive({"../outside": "x"}), "outside its own folder"),
        (lambda: xlsx_of(A=xlsx_rows(PARTY) + '<row><c r="XFD1048576"><v>1</v></c></row>'), "stray"),
        (lambda: xlsx_of(A=xlsx_rows(PARTY))[:-30], "cut short"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, message):
    assert message in read(make()).problems[0]


def test_size_is_judged_before_a_file_is_read_or_unpacked(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MOST_BYTES", 1000)
    (path := tmp_path / "big.csv").write_text("Name\n" + "Ada\n" * 300)
    assert "larger than the limit" in reader.read_path(Fight().table, path).problems[0]
    monkeypatch.setattr(limits, "MOST_WORKBOOK_MEGABYTES", 1)
    assert "would unpack to more" in read(archive({"content.xml": " " * 2**21})).problems[0]


def test_an_unknown_column_is_listed_until_it_is_matched():
    roster = "Name,Quickness,Range (ft)\nAda,9,30"
    assert read(roster).left_out == ["Column Quickness", "Column Range (ft)"]
    assert read(roster, columns={"Quickness": "REF"}).sheets[0]["stats"]["REF"] == 9


def test_a_weapon_table_in_book_order_is_gear():
    found = read(
        "name,type,wa,dmg,ammo,shots,rof,cost\nWasp 9,SMG,1,2D6+ 3,9mm,30,25,475\nMaul,HVY,0,4D10,AP,5,1,9"
    )
    wasp, maul = (template.data for template in found.checked().templates)
    assert (wasp["skill"], wasp["damage"], wasp["capacity"]) == ("Submachine Gun", "2d6+3", 30)
    assert (maul["skill"], maul["piercing"], found.left_out) == ("Heavy Weapons", True, ["Column cost"])


def test_a_row_can_stand_for_several():
    assert [s["name"] for s in read("Name,Qty,REF\nGuard,2,5\nBoss,1,8").sheets] == [
        "Guard 1",
        "Guard 2",
        "Boss",
    ]


def test_a_second_table_has_its_own_header():
    found = read(f"{PARTY}\nWeapon,Damage,ROF,Shots\nCarbine,4d6,3,20").checked()
    assert (len(found.sheets), [t.name for t in found.templates]) == (4, ["Carbine"])


def test_an_import_is_one_undo_and_never_repeats_a_name(tmp_path):
    fight = imported("Name,REF\nGuard,5\nGuard,6\nguard 2,7\nGuard,8", tmp_path)
    assert [c.name for c in fight.table.everyone()] == ["Guard", "Guard 2", "guard 3", "Guard 4"]
    fight.controller.undo()
    assert not fight.table.everyone()


def test_a_later_spreadsheet_can_update_the_party(tmp_path):
    fight = imported(PARTY, tmp_path)
    fight.edit("Ines", notes="Owes Bram money")
    imported(PARTY.replace("Ines,Crew,7", "Ines,Crew,9") + "Kit,Crew,4", tmp_path, into="update", fight=fight)
    assert (len(fight.table.everyone()), fight["Ines"].base("REF"), fight["Ines"].notes) == (
        5,
        9,
        "Owes Bram money",
    )


def test_an_update_changes_only_what_the_file_gives(tmp_path):
    fight = imported("Name,REF,BODY,Weapon,Armour,SP Torso,Wounds\nMara,8,8,Zapper,Coat,13 of 14,5", tmp_path)
    before = fight["Mara"]
    imported("Name,REF,BODY,SP Legs\nMara,10,6,9", tmp_path, into="update", fight=fight)
    mara = fight["Mara"]
    assert (mara.base("REF"), mara.base("BODY"), mara.armour[0].sp["left leg"]) == (10, 6, 9)
    assert mara.but(stats=before.stats, armour=before.armour) == before
    assert (mara.armour[0].name, mara.armour[0].sp["torso"]) == ("Coat", 14)


def test_an_update_finds_a_weapon_by_its_name_and_adds_a_new_one(tmp_path):
    fight = imported("Name,REF,Weapon,ROF,Weapon 2,ROF 2\nMara,8,Zapper,2,Thumper,3", tmp_path)
    later = "Name,REF,Weapon,Damage,Weapon 2,Damage 2\nMara,8,Thumper,5d6,Popper,1d6"
    imported(later, tmp_path, into="update", fight=fight)
    carried = [(weapon.name, weapon.rof, weapon.damage) for weapon in fight["Mara"].weapons]
    assert carried == [("Zapper", 2, "2d6"), ("Thumper", 3, "5d6"), ("Popper", 1, "1d6")]


def test_an_update_says_which_cell_it_cannot_apply_and_applies_the_rest(tmp_path):
    layers = "Vest: soft, EV 0, torso 10; Helmet: hard, EV 0, head 20"
    fight = imported(f'Name,REF,Layers\nMara,8,"{layers}"', tmp_path)
    later = "Name,REF,SP Torso\nMara,9,14"
    changes, kept = import_report.consequences(fight.table, read(later), "update")
    assert changes == "Mara: REF 8 → 9" and "Layers makes it 10" in kept


@every_rule_set
def test_updating_from_the_fights_own_roster_changes_nobody(rules, tmp_path):
    fight = Fight(rules, sample=True)
    before = fight.table.everyone()
    imported(rosters.roster_csv(fight.table), tmp_path, rules, "update", fight)
    assert fight.table.everyone() == before


def test_replacing_a_library_entry_or_changing_a_finished_fight_is_said_first(tmp_path):
    fight = imported("Weapon,Damage,ROF\nZapper,2d6,3", tmp_path)
    (warning,) = import_report.consequences(fight.table, read("Weapon,Damage,ROF\nZapper,1d6,1"), "encounter")
    assert warning == "It replaces Zapper in the campaign's library."
    table = fight.table
    table.set(finished=True)
    assert "is finished" in import_report.consequences(table, read(PARTY), "encounter")[0]


@pytest.mark.parametrize(
    ("cell", "worn"),
    [
        ("Kevlar 10", [("Kevlar", 10)]),
        ("SP 12", [("Armour", 12)]),
        ("SP12", [("Armour", 12)]),
        ("Kevlar (SP 14)", [("Kevlar", 14)]),
        ("leather jacket", [("Leather jacket", 4)]),
        ("None", []),
    ],
)
def test_armour_with_no_sp_column_is_read_from_its_name(cell, worn):
    (sheet,) = read(f"Name,REF,Armor\nMara,8,{cell}").checked().sheets
    assert [(piece["name"], piece["sp"]["torso"]) for piece in sheet["armour"]] == worn


def test_armour_whose_sp_cannot_be_told_is_refused():
    assert (
        "Row 2, column Armor (Armour): “Lucky coat”" in read("Name,REF,Armor\nMara,8,Lucky coat").problems[0]
    )


@every_rule_set
def test_a_weapon_that_is_only_named_has_the_librarys_figures(rules):
    table = Fight(rules).table
    stock = next(
        t for t in shipped_templates(rules) if t.kind in table.rules.schema.gear and "istol" in t.name
    )
    found = read(f"Name,Side,Weapon\nMara,Crew,{stock.name}", rules).checked()
    cells = table.rules.roster.write(table, table.rules.schema.combatant.validate_python(found.sheets[0]))
    figures = table.rules.roster.write_gear(stock)
    assert {column: cells.get(column, "") for column in figures} == figures
    assert f"{stock.name} = the library's figures for Mara" in found.defaults


def test_with_no_side_column_players_are_the_crew():
    found = read("Character,Player,REF\nMara,Anna,8\nThug,DM,5")
    assert [(s["side"], s["player"]) for s in found.sheets] == [("Crew", True), ("Opponents", False)]
    assert found.left_out == ["The players' own names"]


@every_rule_set
def test_the_template_imports_whole(rules):
    found = read(rosters.template_csv(Fight(rules).table), rules).checked()
    assert (len(found.sheets), found.left_out) == (1, [])


@every_rule_set
def test_an_exported_library_imports_unchanged(rules, tmp_path):
    fight = Fight(rules)
    library.restock(fight.controller, "campaign", shipped_templates(rules))
    exported = exports.library_csv(fight.table)
    again = imported(exported, tmp_path, rules)
    assert not again.table.everyone()

    def rows(text):
        return {row["Name"]: row | {"Kind": ""} for row in csv.DictReader(io.StringIO(text))}

    assert rows(exports.library_csv(again.table)) == rows(exported)


@every_rule_set
def test_each_kind_of_gear_is_known_by_its_columns(rules):
    roster = rule_set(rules).roster
    for kind in rule_set(rules).schema.gear:
        listed = [t for t in shipped_templates(rules) if t.kind == kind]
        text = rosters.as_csv([{"Name": t.name, **roster.write_gear(t)} for t in listed], ["Name"])
        assert [(t.kind, t.name) for t in read(text, rules).checked().templates] == [
            (kind, t.name) for t in listed
        ]


NAMES = st.text("Ab Żł=+-@'\",;<&#:.1|", min_size=1, max_size=12).map(str.strip)


@given(st.lists(NAMES.filter(lambda name: name.strip("-")), min_size=1, max_size=3), NAMES)
def test_any_name_comes_back_from_an_export_and_is_never_a_formula(names, notes):
    fight = Fight()
    for name in names:
        fight.add(
            name,
            stats=dict.fromkeys(STATS, 5),
            notes=notes + "\nx",
            left_to_player=True,
            conditions=[{"name": "Hex", "modifiers": {"REF": -2}}],
        )
    exported = rosters.roster_csv(fight.table)
    for cell in (cell for row in csv.reader(io.StringIO(exported)) for cell in row):
        assert not cell.startswith(("=", "+", "-", "@")) or cell[1:].isdigit()
    back = read(exported).checked().sheets
    assert [s | {"id": ""} for s in back] == [
        c.model_dump(mode="json") | {"id": ""} for c in fight.table.everyone()
    ]


@given(
    st.permutations(range(11)),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1250"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([str.upper, str.lower, " {} ".format]),
    st.integers(0, 3),
)
def test_the_way_that_a_roster_is_saved_makes_no_difference(order, delimiter, encoding, quoting, case, gap):
    header, *rows = ([row[index] for index in order] for row in csv.reader(PARTY.splitlines()))
    out = io.StringIO()
    above = [["Session 4"], [], [""] * 11][:gap]
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows([*above, [*map(case, header)], *rows])
    assert read(out.getvalue().encode(encoding)).checked().sheets == read(PARTY).sheets


@pytest.mark.parametrize(
    "whole", [PARTY.encode(), MESSY["xlsx"], png(), json.dumps(two_rooms()).encode()], ids=len
)
@given(st.data())
def test_a_damaged_file_is_read_or_refused(whole, data):
    at = data.draw(st.integers(0, len(whole)))
    damaged = whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + data.draw(st.integers(0, 30)) :]
    found = read(damaged)
    with contextlib.suppress(Refusal):
        assert not found.checked().empty or found.left_out
