"""The fight that the squad tests start from, on the first side's turn to give orders.

Red: Ada (STR 3, DEX 4, INT 2, a rifle) on B2, and Bo (2, 3, 4, a medic's kit) on A2.
Blue: Cy (5, 2, 2, a rifle) on B5, and Dee (4, 3, 2, a knife) on J10.
"""

from pathlib import Path

from tests.fight import Fight
from tracker.core.state.library import shipped_templates

ROSTER = Path(__file__).parents[2] / "data" / "roster-squad.csv"
ITEMS = {t.name: {**t.data, "name": t.name} for t in shipped_templates("squad") if t.kind == "item"}


class Deck(Fight):
    def __init__(self, **settings):
        super().__init__("squad", **settings)
        self.bring_in(ROSTER)
        self.do("start")

    def put(self, **squares):
        self.do(
            *(f"{name} place" for name in squares), *(f"{name} place {at}" for name, at in squares.items())
        )

    def give(self, name, *items):
        """In place of what they had."""
        self.edit(name, items=[ITEMS[item] for item in items])

    def turn(self, *orders, dice=""):
        """Every die must be used, and none may be left to the app."""
        self.do(*orders)
        played = self.submit(self.controller.rules.actions["resolve"](), dice)
        assert len(played.asked) == len(dice.split())

    def at(self, *names):
        return " ".join(self.table.place(self[name].id) for name in names)

    def carries(self, name):
        return [item.name for item in self[name].items]

    def warnings(self, line):
        """What the GM would be asked to confirm. Nothing is played."""
        warnings = " ".join(self.begin(line).warnings)
        self.controller.undo()
        return warnings
