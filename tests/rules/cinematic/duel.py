"""Ann against Tom, for tests of two rules at once.

Ann: REF 8 and skill 6, so PRIME 14. Tom and Uma: REF 6, CUF 11 against shots and 6 in melee.
All have BODY 6 (BTM 2) and LUCK 6, and no armour.
"""

from tests.fight import Fight
from tracker.rules.cinematic.mechanics import armour, vehicle_damage
from tracker.rules.cinematic.model.gear import LOCATIONS

PISTOL = {"name": "Pistol", "damage": "3d6", "rof": 2, "capacity": 50, "loaded": 50}
SMG = PISTOL | {"name": "SMG", "damage": "2d6", "rof": 30, "range": 200}
SHOTGUN = PISTOL | {"name": "Shotgun", "damage": "4d6", "special": "shotgun"}
BIG_RIFLE = PISTOL | {"name": "Big rifle", "damage": "4d10", "range": 450, "anti_vehicle": True}
ROCKET = BIG_RIFLE | {"name": "Rocket", "damage": "10d10", "range": 750, "blast": 4}
FLAMER = PISTOL | {"name": "Flamer", "damage": "2d10", "damage_type": "fire", "special": "flamethrower"}
TASER = PISTOL | {"name": "Taser", "damage": "0", "special": "taser"}
KNIFE = {"name": "Knife", "use": "melee", "skill": "Melee", "damage": "1d6", "damage_type": "edged"}


def suit(sp, hard=False, name="Suit"):
    return {"name": name, "sp": dict.fromkeys(LOCATIONS, sp), "hard": hard}


class Duel(Fight):
    def __init__(self, *weapons, **settings):
        super().__init__(**{"reroll_initiative": False, **settings})
        skills = {"Notice": 4, "Handgun": 6, "Melee": 6}
        self.add("Ann", side="Crew", stats={"REF": 8}, skills=skills, weapons=weapons)
        for name in ("Tom", "Uma"):
            self.add(name, side="Gang", skills={"Notice": 4}, weapons=())

    def start(self):
        self.do("Ann initiative 20", "Tom initiative 10", "Uma initiative 5", "start")

    def next_turn(self):
        self.do("next", "next", "next")

    def learn(self, name, **skills):
        self.edit(name, skills=self[name].skills | {k.replace("_", " "): v for k, v in skills.items()})

    def sp(self, name, where):
        rule = armour.sp_now if where in LOCATIONS else vehicle_damage.sp_now
        return rule(self.table, self[name], where)
