"""A stat block for each rule set, and what careless copying does to it."""

import re

BLOCKS = {
    "cinematic": """Teal (Solo)
INT 6, REF 9, TECH 4, COOL 8, ATTR 5, LUCK 3, MA 7, BODY 8, EMP 4
Skills: Combat Sense +5, Handgun +7, Awareness/Notice +4
Armor: Flak vest, Helmet (SP 20)
Weapons: Knife
Brakko Nine P +1 J C 3d6 (11mm) 8 2 VR 50m
Cyberware: Reflex booster
""",
    "zones": """Osei
Strength 5, Agility 4, Wits 3, Empathy 2
Skills: Close Combat 2, Ranged Combat 3
Armour: Flak vest
Weapons: Knife, Pulse rifle (Bonus +1, Damage 2, AP 1, Range long, full auto)
""",
    "tactical": """Brick
PHYS 4, REF 2
Skills: Melee 2, Firearms 1
Armour: Light vest
Weapons: Pistol, Pry bar (Use DC 9, Damage 4, Melee, Two Handed)
""",
    "gunfight": """Rook
STR 4, DEX 5, INT 3, Health 25
Skills: Rifles 2, Medical 1
Armour: Soft vest, Scrap helmet (Ballistics 3, Durability 4)
Weapons: Carbine, Old gun (1d6, AP 3, 10 rounds)
Gear: Medkit x2, Rope
""",
    "squad": """Ala
Strength 3, Dexterity 4, Intelligence 5
Weapons: Rifle, Laser (range 6, heavy)
Armour: Flak vest
""",
}
_SCRAPS = [
    *"()[]{}|:;,.+-*_#>/\\\"'`×–\t\n  ",
    *("\n\n", "**", "999999999999", "0", "d6", "1/2", "x99", "SP ", "Skills:", "Weapons:", "Armor:", "Name:"),
    *(
        "Notes:",
        "Conditions:",
        "REF ",
        "Health ",
        "SDP 0",
        "Hull 1",
        "٣",
        "²",
        "İ",
        "|---|",
        "Side: ",
        "Kind: ",
    ),
]


def mangled(text, random):
    parts = re.findall(r"\w+|\W", text + random.choice(list(BLOCKS.values())) * random.randrange(2))
    for _ in range(random.randint(1, 12)):
        at, how = random.randrange(len(parts)), random.randrange(20)
        if how < 8:
            parts.insert(at, random.choice(_SCRAPS))
        elif how < 14:
            parts[at] = random.choice(parts)
        elif how < 19:
            parts[at] = ""
        else:
            parts[at] = "".join(parts[at : at + random.randint(1, 3)]) * random.choice((3, 40, 600))
    return "".join(parts)
