"""Files in the shapes of public packs and GMs' own lists, which are easy to read wrongly."""

import json
import struct

import pytest

from tests.fight import Fight
from tests.storage.importers.files import archive, imported, ods, read, two_rooms, xlsx_of, xlsx_rows
from tests.storage.importers.oversized import xls_of
from tests.storage.importers.test_foundry import record, values
from tracker.control.campaign import importing, library, sheet_grid
from tracker.core.dice.questions import Amount
from tracker.core.roster.damage import read_damage
from tracker.storage import limits, rosters


def sheet(content, rules="cinematic", **choices):
    return read(content, rules, **choices).checked().sheets[0]


def gear(content, rules="cinematic"):
    return [template.data for template in read(content, rules).checked().templates]


def actor(*items, **payload):
    return record("Teal", "npc", {"stats": {"ref": {"base": 8}}, **payload}, *items)


def skill(name, level):
    return record(name, "skill", {"level": level, "chipLevel": 0})


def weapon(name, kind, attack="", **more):
    return record(name, "weapon", {"weaponType": kind, "attackType": attack, "damage": "4d6", **more})


@pytest.mark.parametrize("between", [", ", "; ", "\n", ","])
@pytest.mark.parametrize("rules", ["cinematic", "tactical", "gunfight"])
def test_a_list_may_use_commas_semicolons_or_lines(rules, between):
    skills, conditions = (
        between.join(["Melee 5", "Cooking +7"]),
        between.join(["Sad", "Cursed (attack -2, REF -1)"]),
    )
    found = sheet(
        f'Name,Weapon,Skills,Conditions,Kit\nTeal,,"{skills}","{conditions}","Rope{between}Map"', rules
    )
    assert found["skills"] == {"Melee": 5, "Cooking": 7}
    assert [each["name"] for each in (*found["conditions"], *found["kit"])] == [
        "Sad",
        "Cursed",
        "Rope",
        "Map",
    ]


def test_two_skills_with_nothing_between_them_are_refused():
    assert "needs a name and a number" in read("Name,Skills\nTeal,Handgun 7 Notice 4").problems[0]


def test_a_name_with_a_comma_survives_an_export(tmp_path):
    fight = imported('Name,Kit\nTeal,"Rope, long;"', tmp_path)
    assert [item["name"] for item in sheet(rosters.roster_csv(fight.table))["kit"]] == ["Rope, long"]


def test_a_books_skill_names_are_ours_and_one_that_no_rule_uses_is_listed():
    found = read(
        "Name,Skills\nTeal,Awareness/Notice 6; Submachinegun 7; Resist Torture/Drugs 5; Karate 4; Dance 2"
    )
    ours = {"Notice": 6, "Submachine Gun": 7, "Resist Drugs": 5, "Karate": 4, "Martial Arts": 4, "Dance": 2}
    assert found.sheets[0]["skills"] == ours
    assert "Kept, though no rule uses them: Dance." in found.worth_knowing


def test_foundrys_russian_skills_are_ours():
    names = (
        "Стрельба из пистолета",
        "Стрельба из пистолета-пулемёта",
        "Внимательность",
        "Боевое искусство: Дзюдо",
    )
    skills = sheet(actor(*(skill(name, level) for level, name in enumerate(names, 1))))["skills"]
    assert [skills[name] for name in ("Handgun", "Submachine Gun", "Notice", "Martial Arts")] == [1, 2, 3, 4]


def test_foundrys_default_attack_skill_is_no_skill():
    found = sheet(actor(skill("Handgun", 7), weapon("Home-made", "Pistol", attackSkill="ref")))
    assert (found["weapons"][0]["skill"], found["skills"]) == ("Handgun", {"Handgun": 7})


@pytest.mark.parametrize(
    ("item", "special", "damage_type"),
    [
        (weapon("Pump 12", "Rifle", "Shotgun"), "shotgun", "ballistic"),
        (weapon("Storm", "Rifle", "Autoshotgun"), "shotgun", "ballistic"),
        (weapon("Filimonov Carbine", "Rifle", "Auto"), "none", "ballistic"),
        (weapon("Mono Arms Special", "Pistol", "Auto"), "none", "ballistic"),
        (weapon("Zapper", "Exotic", "Taser", damage="Stun"), "taser", "ballistic"),
        (weapon("Sunburn", "Exotic", "Flamethrow"), "flamethrower", "fire"),
        (weapon("Red Line", "Exotic", "Laser"), "none", "beam"),
        (weapon("Thin Edge", "Melee", "Mono"), "mono", "edged"),
    ],
)
def test_a_stated_attack_type_beats_the_name(item, special, damage_type):
    (data,) = gear(item)
    assert (data["special"], data["damage_type"], data["varies"]) == (special, damage_type, False)


def test_a_guess_is_shown_as_one_and_a_stated_type_is_not():
    found = read("Name,Weapon,Type,Damage\nAda,Old rifle,,4d6\nBo,Old thing,RIF,4d6")
    assert {"Skill name = Rifle (a guess) for Ada", "Skill name = Rifle for Bo"} <= set(found.defaults)


def test_combat_sense_counts_once():
    found = sheet(actor(skill("Combat Sense", 5), CombatSenseMod=5))
    assert (found["skills"], found["cyberware"]) == ({"Combat Sense": 5}, [])


def test_cyberware_keeps_its_bonuses():
    does = {
        "Types": ["Characteristic"],
        "Checks": {"Initiative": 2},
        "Stat": {"bt": 1, "ma": 0},
        "Encumbrance": 1,
    }
    (implant,) = sheet(
        actor(record("Booster", "cyberware", {"CyberWorkType": does}), initiativeImplantMod=2)
    )["cyberware"]
    assert implant["bonuses"] == {"Initiative": 2, "BODY": 1, "REF": -1}


@pytest.mark.parametrize(
    ("kind", "craft"),
    [("Helicopter", "aircraft"), ("Boat", "boat"), ("Tank", "tracked"), ("Motorcycle", "cycle")],
)
def test_a_vehicles_type_and_unit_are_read(kind, craft):
    payload = {"sdp": {"max": 80}, "sp": 20, "speed": {"max": 160, "unit": "kph"}, "vehicleType": kind}
    found = sheet(record("Mole", "vehicle", payload))
    assert (found["craft"], found["top_speed"]) == (craft, 99)


def test_a_zero_that_means_not_filled_in_is_no_zero():
    payload = {
        "sp": {"front": 20, "side": 0, "rear": 0},
        "sdp": {"max": 60},
        "topSpeed": 80,
        "controlMod": -2,
    }
    found = sheet(record("Van", "vehicle", payload))
    assert [found[field] for field in ("sp", "sp_facing", "top_speed", "handling")] == [20, {}, 80, -2]


def test_a_creature_with_zeros_is_alive_and_draws_no_card(tmp_path):
    payload = {"header": {"health": {"value": 0, "max": 0}}, "attributes": values(speed=0)}
    fight = imported(record("Pod", "creature", payload), tmp_path, "zones")
    fight.do("add Raider", "start")
    assert not fight.table.out(fight["Pod"].id) and fight.order == ["Raider"]


def alien_weapon(name="Gun", **attributes):
    return record(name, "weapon", {"header": {}, "attributes": values(damage=2, range=3, **attributes)})


@pytest.mark.parametrize(
    ("attributes", "field", "value"),
    [
        ({"comment": "Blast 9."}, "blast", 9),
        ({"comment": "Fire Intensity 9."}, "fire", 9),
        ({"comment": "Stun effect (-2)."}, "stun", 2),
        ({"comment": "Single-shot"}, "ammo", "S"),
        ({"minrange": 2, "rounds": 5}, "ammo", "5"),
        ({"rounds": 5}, "ammo", "3"),
    ],
)
def test_an_alien_weapon_keeps_its_remarks_and_rounds(attributes, field, value):
    assert gear(alien_weapon(**attributes), "zones")[0][field] == value


def test_figures_that_foundry_works_out_and_stores_as_zero():
    payload = {"header": {"health": {"value": 1, "max": 0}}, "attributes": values(str=4, agl=4)}
    suits = [
        record(
            "Suit",
            "armor",
            {"header": {"active": active}, "attributes": values(armorrating=2, airsupply=air)},
        )
        for active, air in (("true", 4), ("false", 5))
    ]
    found = sheet(record("Osei", "character", payload | {"consumables": values(air=0)}, *suits), "zones")
    assert (found["damage"], found["consumables"]) == (0, {"Air": 4})


def test_old_armour_with_no_header_and_ranges_as_numbers():
    pack = [record("Vest", "armor", {"attributes": values(armorrating=ar)}, layout="data") for ar in "35"]
    assert [data["ar"] for data in gear("\n".join(map(json.dumps, pack)), "zones")] == [3, 5]
    guns = gear("Name,Damage,Range\nSidearm,1,3\nPipe,1,1", "zones")
    assert [data["furthest"] for data in guns] == ["medium", "adjacent"]


def test_an_alien_vehicle_comes_in():
    attributes = {"hull": {"value": 5, "max": 8}, **values(armorrating=4, speed=3, manoeuvrability=-1)}
    found = sheet(record("Crawler", "vehicles", {"attributes": attributes}), "zones")
    assert [found[field] for field in ("hull", "damage", "ar", "speed", "handling")] == [8, 3, 4, 3, -1]


def test_a_kick_is_melee_and_any_skill_can_be_a_column():
    text = "Name,Handgun,Skill: Dance,Charm,Rifle,Weapon,Type,Damage\nTeal,7,2,3,Old hunter,Kick,Brawling,1d6"
    found = read(text, columns={"Charm": "Skill: Charm"}).checked()
    assert found.sheets[0]["skills"] == {"Handgun": 7, "Dance": 2, "Charm": 3}
    assert [found.sheets[0]["weapons"][0][field] for field in ("use", "skill")] == ["melee", "Brawling"]
    assert "Column Rifle, where it does not apply: Teal" in found.left_out


def test_openings_are_counted_and_may_be_windows():
    drawn = two_rooms()
    drawn["portals"][0]["closed"] = False
    doors, windows = read(drawn), read(drawn, windows=True)
    assert "1 opening" in doors.remarks[0] and any(wall.door and wall.open for wall in doors.board.walls)
    assert [wall.door for wall in windows.board.walls if wall.window] == [False]


@pytest.mark.parametrize(
    ("rules", "name"),
    [("cinematic", "Shotgun"), ("zones", "Fire axe"), ("tactical", "Fire axe"), ("gunfight", "Shotgun")],
)
def test_a_library_name_typed_over_a_weapon_brings_its_figures(rules, name):
    fight = Fight(rules)
    who = fight.add("Ada")
    skills = fight["Ada"].skills
    sheet_grid.enter(fight.controller, [(who, {"Weapon": name})])
    assert (
        fight["Ada"].weapons[0].model_dump(mode="json")
        == sheet(f"Name,Weapon\nAda,{name}", rules)["weapons"][0]
    )
    assert fight["Ada"].skills == skills


def test_another_name_typed_over_a_weapon_only_renames_it():
    fight = Fight()
    sheet_grid.enter(
        fight.controller, [(fight.add("Ada"), {"Weapon": "Old Betsy", "Armour": "Steel helmet"})]
    )
    assert (fight["Ada"].weapons[0].damage, fight["Ada"].armour[0].sp) == ("2d6+1", {"head": 14})


def test_a_library_gun_in_gunfight_comes_with_spare_rounds():
    fight = Fight("gunfight")
    (carbine,) = (
        entry.template for entry in library.entries(fight.table) if entry.template.name == "Carbine"
    )
    library.use(fight.controller, carbine, who=fight.add("Ada"))
    assert [(ammo.calibre, ammo.count) for ammo in fight["Ada"].ammunition] == [("9 mm", 24), ("5.56 mm", 60)]


def test_one_odd_item_never_loses_its_owner():
    found = read(
        actor(weapon("Blade", "Melee", damage="2d6+1*"), weapon("Odd", "Pistol", rof="lots"))
    ).checked()
    assert [(w["name"], w["damage"]) for w in found.sheets[0]["weapons"]] == [("Blade", "2d6+1")]
    assert "What cannot be read (ROF: “lots” is not a number): Odd" in found.left_out


@pytest.mark.parametrize(
    ("typed", "dice", "note"),
    [
        ("2D6+1 (9mm)", "2d6+1", "9mm"),
        ("2D6+1 9mm", "2d6+1", "9mm"),
        ("4D6 (00)", "4d6", "00"),
        ("1D6*", "1d6", "*"),
        ("7d6API", "7d6", "API"),
        ("4d6HEAT", "4d6", "HEAT"),
        ("1/2d6", "1d6/2", ""),
        ("4d6/3d6/2d6", "4d6", "/3d6/2d6"),
        ("1-5d6", "5d6", "adjustable, 1-5d6"),
        ("Varies", None, "Varies"),
    ],
)
def test_the_dice_are_read_and_the_rest_is_a_note(typed, dice, note):
    assert read_damage(typed) == (dice, note)


@pytest.mark.parametrize("typed", ["3f6", "3d6 1", "3d6+", "three d6", "2d", "3d6,5"])
def test_mistyped_dice_are_refused(typed):
    with pytest.raises(ValueError, match="not dice"):
        read_damage(typed)


def test_damage_that_varies_is_asked_for_when_it_hits(tmp_path):
    fight = imported("Name,REF,BODY,Weapon,Damage\nAda,30,6,Odd gun,Varies\nBo,1,6,,", tmp_path)
    fight.begin("Ada shoot Bo torso range=1")
    assert [type(question) for question in fight.questions] == [Amount]
    fight.reply("7")
    # BODY 6 takes 2 off.
    assert fight["Bo"].wounds == 5


def test_a_smartgun_adds_two(tmp_path):
    fight = imported("Name,Weapon,Damage,Smartgun\nAda,Gun,2d6,yes\nBo,,,", tmp_path)
    assert fight.terms("Ada shoot Bo range=5")["Smartgun"] == 2


def with_error(place):
    rows = xlsx_rows("Name,REF,Mood\nAda").removesuffix("</row>")
    return f'{rows}<c r="{place}" t="e"><v>#REF!</v></c></row>'


def old_excel(column, *others):
    error = (0x205, struct.pack("<HHHBB", 1, column, 0, 0x17, 1))
    return xls_of([(0, 0, 0), (0, 1, 1), (1, 0, 2)], ["Name", "REF", "Ada"], [error, *others])


def changed(workbook, part, old, new):
    parts = limits.unzip(workbook)
    return archive(parts | {part: parts[part].replace(old, new, 1)})


def test_an_error_in_a_cell_that_is_not_imported_does_not_matter():
    two = xlsx_of(Calc=with_error("B2"), Crew=with_error("C2"))
    hidden = changed(two, "xl/workbook.xml", b'name="Calc"', b'name="Calc" state="hidden"')
    assert sheet(hidden)["name"] == sheet(old_excel(2))["name"] == "Ada"


@pytest.mark.parametrize(
    "content",
    [
        xlsx_of(A=with_error("B2")),
        old_excel(1),
        changed(ods("Name,REF\nAda,7"), "content.xml", b'"float" office:value="7"', b'"error"'),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_an_error_that_matters_is_named_with_its_sheet(content):
    assert read(content).problems[0].startswith("Sheet A, row 2, column REF: its formula has an error")


def test_hidden_rows_are_mentioned():
    newer = xlsx_of(A=xlsx_rows("Name,REF\nAda,7").replace('<row r="2">', '<row r="2" hidden="1">'))
    older = old_excel(2, (0x208, struct.pack("<H10xI", 1, 0x20)))
    for content in (newer, older):
        assert "Hidden rows were read like any other: 2." in read(content).checked().remarks


def test_a_rows_bad_cells_are_all_named_at_once():
    (problem,) = read("Name,REF,BODY,Weapon,Damage\nAda,x,99,Gun,3f6").problems
    assert all(part in problem for part in ("REF: “x”", "BODY: 99", "Damage: “3f6”"))


def test_an_import_during_a_fight_asks_for_players_initiative(tmp_path):
    fight = Fight()
    fight.do("add Ganger", "start")
    importing.bring_in(fight.controller, tmp_path / "job.campaign", [read("Name,Side\nAda,Crew")], ask=True)
    assert [question.purpose for question in fight.questions] == ["initiative"]


@pytest.mark.parametrize(
    ("rules", "typed", "name"),
    [
        ("zones", "alien", "Stalker"),
        ("cinematic", "molotov", "Petrol bomb"),
        ("gunfight", "molotov", "Firebomb"),
    ],
)
def test_the_library_finds_a_gms_word(rules, typed, name):
    assert name in [
        entry.template.name for entry in library.search(library.entries(Fight(rules).table), typed)
    ]
