"""What books, packs and GMs call the skills that these rules use."""

import re

from tracker.core.roster.cells import Cells
from tracker.core.roster.skills import SkillNames
from tracker.rules.cinematic.model.combatant import MARTIAL_ARTS

NAMES = SkillNames(
    {
        "Notice": (
            *("Awareness", "Awareness/Notice", "Awareness & Notice"),
            *("Внимательность", "Внимание/Обнаружение", "Осведомлённость/Наблюдательность"),
        ),
        "Combat Sense": ("Чувство боя",),
        "Athletics": ("Атлетика", "Лёгкая атлетика", "Лёгка атлетика"),
        "Melee": ("Melee weapons", "Ближний бой", "Холодное оружие"),
        "Brawling": ("Brawl", "Драка"),
        MARTIAL_ARTS: ("Martial Art", "Боевые искусства"),
        "Driving": ("Drive", "Вождение"),
        "Piloting": ("Pilot", "Пилотирование"),
        "Handgun": ("Handguns", "Pistol", "Pistols", "Пистолет", "Пистолеты", "Стрельба из пистолета"),
        "Submachine Gun": (
            *("SMG", "SMGs", "Submachine guns"),
            *("Пистолеты-пулемёты", "Стрельба из пистолета-пулемёта"),
        ),
        "Rifle": ("Rifles", "Винтовка", "Винтовки", "Стрельба из винтовки"),
        "Heavy Weapons": ("Hvy Weapons", "Тяжёлое оружие"),
        "Stealth": ("Скрытность",),
        "Strength Feat": ("Силовой приём",),
        "First Aid": ("Первая помощь",),
        "Medical Tech": ("Medtech",),
        "Demolitions": ("Demolition", "Подрывное дело"),
        "Weapontech": ("Weaponsmith", "Оружейник"),
        "Intimidate": ("Intimidation", "Запугивание"),
        "Leadership": ("Лидерство",),
        "Streetwise": (),
        "Resist Drugs": ("Resist Torture/Drugs", "Resist Torture & Drugs", "Сопротивление пыткам/наркотикам"),
        "Ambidexterity": (),
        "Vehicle Stunt": (),
        "Zero Gee Combat": ("Zero-G Combat",),
        "Zero Gee Manoeuvre": ("Zero Gee Maneuver", "Zero-G Maneuver", "Zero-G Manoeuvre"),
        "Persuasion": ("Persuasion & Fast Talk",),
        "Streetdeal": (),
        "Wilderness Survival": (),
        "Chemistry": (),
    },
    highest=30,
)
# A skill of one of these kinds keeps its name, and the best of them is also the level in the rules' own.
_KINDS = {
    MARTIAL_ARTS: re.compile(
        r"(?i)(martial arts?|боевое искусство)\W+\w|(aikido|animal kung fu|boxing|capoeira|choi li fut|judo|"
        r"karate|kung fu|savate|tae ?kwon ?do|(thai )?kick ?boxing|wrestling)$"
    ),
    "Piloting": re.compile(r"(?i)pilot(ing)?\W+\w"),
}


def read_skills(cells: Cells) -> dict[str, int]:
    levels = NAMES.read(cells)
    for ours, kind in _KINDS.items():
        if best := max((level for name, level in levels.items() if kind.match(name)), default=0):
            levels[ours] = levels.get(ours) or best
    return levels


def of_a_kind(levels: dict[str, int]) -> list[str]:
    return [name for name in levels if any(kind.match(name) for kind in _KINDS.values())]
