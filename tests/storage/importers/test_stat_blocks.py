import re
from random import Random

import pytest

from tests.storage.importers.blocks import BLOCKS, mangled
from tests.storage.importers.files import imported, read, xlsx_of, xlsx_rows
from tests.storage.importers.test_foundry import record
from tracker.storage import limits

ROWS = {
    "cinematic": "Name,Role,INT,REF,TECH,COOL,ATTR,LUCK,MA,BODY,EMP,Combat Sense,Handgun,Awareness,Armour,"
    "Weapon,Weapon 2,Type 2,WA 2,Damage 2,Shots 2,ROF 2,Rel 2,Range 2,Cyberware\n"
    "Teal,Solo,6,9,4,8,5,3,7,8,4,5,7,4,Flak vest; Helmet (SP 20),"
    "Knife,Brakko Nine,P,1,3d6 (11mm),8,2,VR,50,Reflex booster",
    "zones": "Name,STR,AGL,WIT,EMP,Close Combat,Ranged Combat,Armour,Weapon,Weapon 2,Bonus 2,Damage 2,AP 2,"
    "Range 2,Full auto 2\nOsei,5,4,3,2,2,3,Flak vest,Knife,Pulse rifle,1,2,1,long,yes",
    "tactical": "Name,PHYS,REF,Melee,Firearms,Armour,Weapon,Weapon 2,Use DC 2,Damage 2,Range 2,Keywords 2\n"
    "Brick,4,2,2,1,Light vest,Pistol,Pry bar,9,4,Melee,Two Handed",
    "gunfight": "Name,STR,DEX,INT,Health,Rifles,Medical,Armour,Helmet,Helmet Ballistics,Helmet Durability,"
    "Weapon,Weapon 2,Damage 2,AP 2,Rounds 2,Item,Item carried,Kit\n"
    "Rook,4,5,3,25,2,1,Soft vest,Scrap helmet,3,4,Carbine,Old gun,1d6,3,10,Medkit,2,Rope",
    "squad": "Name,STR,DEX,INT,Weapon,Weapon 2,Range 2,Weight 2,Gear\n"
    "Ala,3,4,5,Rifle,Laser,6,heavy,Flak vest",
}


def markdown(text):
    name, *lines = text.splitlines()
    return "\n\n".join([f"## {name}", *(re.sub(r"^(\w+:)", r"**\1**", line) for line in lines)])


def one_on_each_line(text):
    name, stats, *lines = text.splitlines()
    listed = (re.sub(r", (?![^()]*\))", "\n- ", line.replace(": ", ":\n- ", 1)) for line in lines)
    return "\n".join([f"Name: {name}", *(stat.replace(" ", ": ") for stat in stats.split(", ")), *listed])


def stats_as_a_table(text):
    name, stats, *lines = text.splitlines()
    titles, numbers = zip(*(stat.split() for stat in stats.split(", ")), strict=True)
    rows = (titles, ["---"] * len(titles), numbers)
    return "\n".join([name, *(f"| {' | '.join(row)} |" for row in rows), *lines])


def from_a_pdf(text):
    name, stats, *lines = text.splitlines()
    return "\r\n".join([name, stats.replace(",", "").replace(" ", "\u00a0"), *lines]).replace(
        "Skills:", "SKILLS"
    )


@pytest.mark.parametrize("rules", BLOCKS)
@pytest.mark.parametrize("form", [str, markdown, one_on_each_line, stats_as_a_table, from_a_pdf])
def test_the_same_character_in_each_form_gives_the_same_sheet(rules, form):
    found = read(form(BLOCKS[rules]), rules).checked()
    assert not found.unread
    assert found.sheets == read(ROWS[rules], rules).checked().sheets
    assert found.sheets == read(xlsx_of(A=xlsx_rows(ROWS[rules])), rules).checked().sheets


def test_the_same_character_from_foundry_gives_the_same_sheet():
    stats = {"int": 6, "ref": 9, "tech": 4, "cool": 8, "attr": 5, "luck": 3, "ma": 7, "bt": 8, "emp": 4}
    gun = {
        "weaponType": "Pistol",
        "accuracy": "+1",
        "damage": "3D6 (11mm)",
        "shots": 8,
        "rof": 2,
        "range": 50,
    }
    actor = record(
        "Teal",
        "npc",
        {"stats": {name: {"base": level} for name, level in stats.items()}, "role": {"value": "solo"}},
        record("Awareness/Notice", "skill", {"level": 4}),
        record("Brakko Nine", "weapon", gun | {"reliability": "VeryReliable", "attackSkill": "ref"}),
        record("Helmet", "armor", {"coverage": {"Head": {"stoppingPower": "20"}}}),
    )
    name, stat_line, *_, weapon, _ = BLOCKS["cinematic"].splitlines()
    block = f"{name}\n{stat_line}\nNotice 4\nHelmet (SP 20)\n{weapon}"
    assert read(actor).checked().sheets == read(block).checked().sheets


def test_a_block_gives_its_figures(tmp_path):
    teal = imported(BLOCKS["cinematic"], tmp_path)["Teal"]
    assert (teal.role, teal.stats["REF"], teal.stats["BODY"], teal.stats["EMP"]) == ("Solo", 9, 8, 4)
    assert teal.skills == {"Combat Sense": 5, "Handgun": 7, "Notice": 4}
    gun = teal.weapons[1]
    figures = (
        gun.name,
        gun.accuracy,
        gun.damage,
        gun.note,
        gun.capacity,
        gun.rof,
        gun.reliability,
        gun.range,
    )
    assert figures == ("Brakko Nine", 1, "3d6", "11mm", 8, 2, "very reliable", 50)
    assert teal.armour[1].sp == {"head": 20} and teal.cyberware[0].bonuses == {"REF": 2}


def test_a_vest_with_only_its_sp_covers_the_torso_and_is_called_a_guess():
    found = read("Teal (Solo)\nREF 9, BODY 8\nArmor: vest SP 10").checked()
    assert found.sheets[0]["armour"][0]["sp"] == {"torso": 10}
    assert any("the torso (a guess)" in line for line in found.defaults)


def test_many_blocks_are_told_apart_with_or_without_empty_lines():
    text = (
        "# The docks\n\nBoss\nREF 9\nBODY 8\nGanger x2\nREF 5, BODY 6\nHandgun 3\n\n"
        "Bouncer: REF 4 BODY 10\nVan (SP 12, SDP 50, Top speed 161 kph)\n"
    )
    boss, first, second, bouncer, van = read(text).checked().sheets
    assert (boss["stats"]["BODY"], boss["skills"], bouncer["stats"]["BODY"]) == (8, {}, 10)
    assert (first["name"], second["name"], second["skills"]) == ("Ganger 1", "Ganger 2", {"Handgun": 3})
    assert (van["name"], van["sp"], van["sdp"], van["top_speed"]) == ("Van", 12, 50, 100)


def test_a_line_that_a_narrow_column_broke_is_joined():
    text = "Doc\nREF 5, BODY\n4\nSkills: Handgun +3, First\nAid +6\nWeapons: Old gun (2d6,\nROF 2)"
    (doc,) = read(text).checked().sheets
    assert (doc["stats"]["BODY"], doc["skills"]["First Aid"], doc["weapons"][0]["rof"]) == (4, 6, 2)


def test_what_is_not_understood_is_marked_listed_and_kept_in_the_notes():
    found = read("Teal\nREF 9, BTM -3, Moxie 4\nArmor: Kevlar\nWeapons: Old gun (2d6, ROF lots)").checked()
    assert sorted(found.unread) == [(1, "Moxie 4"), (2, "Kevlar"), (3, "ROF lots")]
    assert found.sheets[0]["notes"] == "Moxie 4\nKevlar\nROF lots"
    assert found.sheets[0]["weapons"][0]["damage"] == "2d6"
    assert "Not understood in line 3: “Kevlar”" in found.left_out
    assert "Figures that the rules work out: BTM" in found.left_out


def test_a_stat_with_two_readings_refuses_its_block_alone():
    found = read("Teal\nREF 9/7, BODY 88\n\nBo\nREF 4")
    assert found.problems == [
        "Teal at line 1, REF: “9/7” is not a number. Also BODY: 88 is not between 0 and 30."
    ]
    assert [sheet["name"] for sheet in found.sheets] == ["Bo"]


def test_body_in_a_list_of_armour_is_not_the_stat():
    found = read("Teal\nREF 9\nArmor: Head 10, Body 14").checked()
    assert found.sheets[0]["stats"]["BODY"] == 6 and found.unread == [(2, "Body 14")]


def test_weapon_lines_alone_are_gear():
    first, second = (
        read("P +1 J C 3d6 (11mm) 8 2 VR 50m\nStorm SHT -1 N R 4d6 (00) 20 3/10 ST").checked().templates
    )
    assert (first.name, first.data["damage"], first.data["capacity"]) == ("Pistol", "3d6", 8)
    assert (second.name, second.data["special"], second.data["rof"]) == ("Storm", "shotgun", 10)


def test_a_creature_is_read_in_the_words_of_zones():
    text = "Lurker (alien)\nSpeed: 2\nHealth: 8\nSkills: Mobility 10\nArmor Rating: 7"
    (sheet,) = read(text, "zones").checked().sheets
    assert [sheet[field] for field in ("kind", "speed", "max_health", "mobility", "ar")] == [
        "creature",
        2,
        8,
        10,
        7,
    ]


def test_a_table_with_a_stat_in_its_notes_is_still_a_table():
    assert read("Name,Notes\nAda,REF 9 when angry").checked().sheets[0]["stats"]["REF"] == 6


def test_too_much_text_is_refused():
    assert "limit" in read("Teal\nREF 9\n" * (limits.MOST_STAT_BLOCK_CHARACTERS // 10)).problems[0]


@pytest.mark.parametrize("rules", BLOCKS)
def test_a_mangled_block_is_read_or_refused(rules):
    random = Random(rules)
    for _ in range(60):
        found = read(mangled(BLOCKS[rules], random), rules)
        assert found.problems or not found.empty


def test_stats_with_colons_need_no_commas():
    assert read("Teal\nINT: 6 REF: 7 BODY: 8").checked().sheets == read("Teal\nINT 6, REF 7, BODY 8").sheets


def test_the_figures_of_cyberware_count():
    found = read("Teal\nREF 7, BODY 8\nCyberware: Skinweave (SP 12), Wolvers (3d6)").checked()
    (weave,), (claws,) = found.sheets[0]["cyberware"], found.sheets[0]["weapons"]
    assert weave["sp"]["head"] == weave["sp"]["torso"] == 12
    assert (claws["name"], claws["damage"], claws["use"]) == ("Wolvers", "3d6", "melee")
    assert any("the whole body (a guess)" in line for line in found.defaults)


@pytest.mark.parametrize(
    ("rules", "text", "skill"),
    [
        ("cinematic", "REF 7, BODY 8\nSkills: Rifle 5\nWeapons: Brakko Ten (5d6, ROF 30)", "Rifle"),
        ("cinematic", "REF 7, BODY 8\nSkills: Rifle 5, Handgun 2\nWeapons: Brakko Ten (3d6)", "Handgun"),
        ("gunfight", "STR 4, DEX 5, FOR 4\nSkills: Rifles 2\nWeapons: Brakko Ten (1d6, AP 3)", "Rifles"),
    ],
)
def test_a_gun_whose_name_says_nothing_is_used_with_its_owners_one_gun_skill(rules, text, skill):
    found = read(f"Teal\n{text}", rules).checked()
    assert found.sheets[0]["weapons"][0]["skill"] == skill and not found.unread
    assert any(f"{skill} (a guess)" in line for line in found.defaults[:4])


@pytest.mark.parametrize("cash", ["250eb", "$250", "250 credits"])
def test_cash_in_a_list_of_gear_is_money(cash):
    (teal,) = read(f"Teal\nREF 7, BODY 8\nGear: rope, {cash}").checked().sheets
    assert (teal["money"], [item["name"] for item in teal["kit"]]) == (250, ["rope"])


def teal(rules, line):
    """With the stats of that rule set's block, and nothing left unread."""
    found = read(f"Teal\n{BLOCKS[rules].splitlines()[1]}\n{line}", rules).checked()
    assert not found.unread
    return found.sheets[0]


def gun_of(sheet):
    (gun,) = sheet.get("weapons") or sheet["items"]
    return gun


@pytest.mark.parametrize(
    "form", ["Old gun ({}, armor piercing)", "Old gun, {}, armour-piercing", "Old gun ({}, 7.62mm AP)"]
)
@pytest.mark.parametrize(
    ("rules", "figure", "field", "value"),
    [
        ("cinematic", "5d6", "piercing", True),
        ("zones", "Damage 2", "ap", 1),
        ("squad", "range 6", "pierce", 1),
    ],
)
def test_armour_piercing_needs_no_figure(form, rules, figure, field, value):
    assert gun_of(teal(rules, f"Weapons: {form.format(figure)}"))[field] == value


@pytest.mark.parametrize("figures", ["armor piercing, AP 3", "armor piercing 3", "3 armor piercing"])
def test_a_stated_ap_stands(figures):
    assert gun_of(teal("zones", f"Weapons: Old gun (Damage 2, {figures})"))["ap"] == 3


def test_a_gun_from_the_library_can_have_piercing_rounds():
    assert gun_of(teal("cinematic", "Weapons: Heavy pistol (armor piercing)"))["piercing"]


@pytest.mark.parametrize("rules", ["tactical", "gunfight"])
def test_armour_piercing_stays_marked_where_the_rules_give_it_no_figure(rules):
    found = read(f"{BLOCKS[rules]}Weapons: Bolt gun (Damage 4, armor piercing)", rules)
    assert [text for _, text in found.unread] == ["armor piercing"]


@pytest.mark.parametrize("calibre", ["7.62mm", "5.56 x 45 mm", ".45 ACP", "12 gauge"])
def test_a_calibre_is_kept(calibre):
    assert gun_of(teal("cinematic", f"Weapons: Old gun (5d6, {calibre})"))["note"] == calibre
    assert gun_of(teal("gunfight", f"Weapons: Old gun, 1d6, {calibre}"))["calibre"] == calibre
    for rules in ("zones", "tactical", "squad"):
        assert teal(rules, f"Weapons: Old gun ({calibre}, Damage 2)")["notes"] == f"Old gun: {calibre}"


def test_a_calibre_is_neither_a_count_nor_part_of_the_weapon_before():
    weapons = teal("cinematic", "Weapons: Knife, 9mm, 12 gauge pump (4d6)")["weapons"]
    assert [weapon["name"] for weapon in weapons] == ["Knife", "9mm", "12 gauge pump"]


@pytest.mark.parametrize("rules", ["cinematic", "zones", "tactical", "gunfight"])
@pytest.mark.parametrize("line", ["Armor Rating: 8 (4 vs fire)", "Armour: 8, 4 vs fire"])
def test_armours_exception_goes_to_the_notes(rules, line):
    assert teal(rules, line) == teal(rules, "Armour: 8") | {"notes": "Armour: 4 vs fire"}


@pytest.mark.parametrize("kind", ["(creature)\nHealth 9, Speed 2", "(vehicle)\nHull 9"])
def test_a_creature_or_vehicle_has_the_first_of_two_armour_ratings(kind):
    found = read(f"Stalker {kind}\nArmor Rating: 8 (4 vs fire)", "zones").checked()
    assert found.sheets[0]["ar"] == 8 and not found.unread
