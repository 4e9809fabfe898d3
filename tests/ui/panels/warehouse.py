"""A two-floor warehouse with twelve combatants, fire, gas and a van."""

from tests.fight import Fight
from tracker.core.actions.map_edit import DrawZone
from tracker.core.map import geometry

ZONES = {
    "Street": (0, 0, 10, 20),
    "Loading dock": (10, 0, 9, 20),
    "Warehouse floor": (19, 0, 17, 14),
    "Office": (19, 14, 17, 6),
    "Catwalk": (32, 0, 4, 14, 4),
}
SPOTS = {
    "Razor": "13.5,3.5",
    "Jinx": "14,10",
    "Doc": "7,6",
    "Brick": "13.5,16.5",
    "Van": "4.5,14.5",
    "Ganger 1": "22,4.5",
    "Ganger 2": "23.5,6.5",
    "Ganger 3": "27.5,4",
    "Ganger 4": "29,10.5",
    "Ganger 5": "34,3.5 floor=Upper",
    "Ganger 6": "30,17",
    "Boss": "34,7 floor=Upper",
    "Gang boss 4": "24,17",
}


def warehouse():
    fight = Fight()
    for name, box in ZONES.items():
        if box[4:]:
            fight.do("floor Upper height=4")
        fight.submit(DrawZone(name=name, outline=geometry.rectangle(*box)))
    fight.do(
        "zone Street indoors=no", "wall 10,0 36,0", "wall 36,0 36,20", "wall 36,20 10,20", "wall 10,20 10,0"
    )
    fight.do(
        "wall 10,7 10,11 door", "door 10,9", "wall 19,14 36,14", "wall 19,14 19,20", "wall 25,14 27,14 door"
    )
    fight.do("wall 30,14 33,14 window", "stairs 33.5,12.5", "cover 15.8,11.2")
    for name in ("Razor", "Jinx", "Doc", "Brick"):
        fight.do(f"add {name} player", f"{name} dice app")
    fight.add("Van", "vehicle", side=fight["Doc"].side)
    fight.do("add 6 Ganger", "add Boss", 'add "Gang boss 4"', "add 2 Punk arrives=2")
    fight.do(*(f'"{name}" place {spot}' for name, spot in SPOTS.items()), "Van heading 335")
    fight.do("Ganger 1 initiative 40", "start", "fire 23.5,10.5 2 radius=2.2", "gas 28,4.5 sleep strength=20")
    fight.edit("Razor", wounds=10, conditions=[{"name": "Stunned"}])
    fight.edit("Brick", wounds=5, conditions=[{"name": "Prone"}])
    fight.edit("Ganger 2", wounds=16)
    fight.do("Ganger 4 is Dead", "Doc drop Medium pistol")
    return fight
