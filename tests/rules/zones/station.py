"""The fight that most zones tests start from. All have 6 Health.

Rook: Strength 3, Stamina 1, 6 dice to shoot, Stress 2, Resolve 3, AR 3; Carbine, damage 2, AP 2, 3 ammo dice.
Vance: Strength 4, Stamina 2, 4 dice to shoot, no Stress, Resolve 3, AR 2; Pistol, damage 1, AP 1, 2 dice.
Raider: Strength 3, Agility 3, 4 dice to shoot, no armour; Shotgun, damage 2, 2 ammo dice.
"""

from pathlib import Path

from tests.fight import Fight
from tracker.core.state.library import shipped_templates

ROSTER = Path(__file__).parents[2] / "data" / "roster-zones.csv"


def blanks(number):
    """That many dice that show neither 1 nor 6."""
    return " 4 " * number


class Station(Fight):
    def __init__(self, **settings):
        super().__init__("zones", **{"redraw": False, **settings})
        self.bring_in(ROSTER)

    def start(self):
        self.do("Rook initiative 1", "Vance initiative 2", "Raider initiative 3", "start")

    def lay_out(self, size="3x2", **places):
        self.do(f"zones {size}", *(f"{name} place {zone}" for name, zone in places.items()))

    def give(self, name, item, **changes):
        template = next(t for t in shipped_templates("zones") if t.name == item)
        self.edit(
            name, weapons=[{**template.data, "name": item, **changes}, *self[name].weapons], wielding=""
        )

    def refit(self, name, **changes):
        first, *rest = self[name].weapons
        self.edit(name, weapons=[first.but(**changes), *rest])

    def blank_the_injuries(self):
        rows = [(row.text("D66"), "", "no", "", 0) for row in self.table.chart("injuries").rows]
        self.controller.change("editing", self.controller.campaign.but(charts={"injuries": rows}))

    def gun(self, name):
        return self[name].weapons[0]

    def stunned(self, name):
        stun = self[name].condition("Stunned")
        return stun.level if stun else 0

    def zone(self, name):
        return self.table.space.describe(self[name].at)

    @property
    def fires(self):
        return {self.table.space.name(key): fire.fir for key, fire in self.table.board.fires.items()}
