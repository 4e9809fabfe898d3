"""The fight that the tactical tests start from, in the order in which they act.

Ines: PHYS 3, REF 4, armour 2, a rifle (+2, DC 8, 4 damage, bulk 4).
Guard: PHYS 4, REF 3, armour 1, a pistol (+1, DC 7, 3 damage, bulk 1).
Bram: PHYS 5, REF 2, no armour, a two-handed fire axe (+3, DC 9, 5 damage).
Thug: PHYS 4, REF 2, no armour, a baton (+1, DC 7, 2 damage).
"""

from pathlib import Path

from tests.fight import Fight
from tracker.control.commands import parser
from tracker.core.dice.questions import Answer
from tracker.core.state.library import shipped_templates
from tracker.rules.tactical.mechanics import action_costs, movement

ROSTER = Path(__file__).parents[2] / "data" / "roster-tactical.csv"
ORDER = {"Ines": 14, "Guard": 12, "Bram": 10, "Thug": 8}


class Yard(Fight):
    def __init__(self, **settings):
        super().__init__("tactical", **settings)
        self.bring_in(ROSTER)

    def start(self):
        self.do(*(f"{name} initiative {value}" for name, value in ORDER.items()), "start")
        return self

    def lay_out(self, **spots):
        """One open zone, 200 ft across."""
        self.do("zones 1x1 across=200", *(f"{name} place {x},{y}" for name, (x, y) in spots.items()))

    def give(self, name, *items):
        known = {t.name: {**t.data, "name": t.name} for t in shipped_templates("tactical")}
        self.edit(name, weapons=[*self[name].weapons, *(known[item] for item in items)])

    def learn(self, name, **skills):
        self.edit(name, skills=self[name].skills | skills)

    def check(self, line):
        return parser.parse(self.table, line).check(self.table)

    def left(self, name):
        return action_costs.actions_left(self[name])

    def stride(self, name):
        return movement.stride(self.table, self[name])

    def cover(self, name):
        return self.table.board.covers.get(self[name].cover)

    def play(self, line, *replies):
        """With everyone on real dice: each reply answers the next prompt, and a pair clicks the map."""
        for sheet in self.table.everyone():
            self.do(f"{sheet.name} dice real")
        self.begin(line)
        self.go_on(*replies)

    def go_on(self, *replies):
        for reply in replies:
            if isinstance(reply, tuple):
                self.controller.answer(
                    {next(iter(self.controller.pending.result.request)): Answer(point=reply)}
                )
            else:
                self.reply(reply)

    @property
    def options(self):
        return [option.label for option in self.questions[0].options]

    def warnings(self, line):
        """What the GM would be asked to confirm. Nothing is played."""
        before = self.controller.campaign
        warnings = " ".join(self.begin(line).warnings)
        if self.controller.pending or self.controller.campaign is not before:
            self.controller.undo()
        return warnings
