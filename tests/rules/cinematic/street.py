"""The fight that most cinematic tests start from.

Mara: REF 8, BODY 8 (BTM 3), PRIME 16, CUF 14, SP 14 on torso and arms and 4 on the legs.
Okafor: REF 7, BODY 10 (BTM 4), PRIME 14, 5d6, ROF 25.
Gangers: REF 7, BODY 6 (BTM 2), PRIME 13, CUF 11, 3d6, SP 10 on the torso. Van: SP 10, SDP 60.
"""

from pathlib import Path

from tests.fight import Fight
from tracker.control.commands import parser
from tracker.core.combat import overview, turns
from tracker.core.state.library import shipped_templates
from tracker.rules.cinematic.mechanics import armour, stats

ROSTER = Path(__file__).parents[2] / "data" / "roster-cinematic.csv"
ORDER = {"Ganger 1": 20, "Mara": 16, "Okafor": 13, "Ganger 2": 11, "Juno": 9}


class Street(Fight):
    def __init__(self, **settings):
        super().__init__("cinematic", **{"reroll_initiative": False, **settings})
        self.bring_in(ROSTER)

    def start(self):
        self.do(*(f"{name} initiative {value}" for name, value in ORDER.items()), "start")

    def give(self, name, *items, **changes):
        for item in items:
            template = next(t for t in shipped_templates("cinematic") if t.name == item)
            field, gear = (
                self.controller.rules.schema.gear[template.kind].field,
                {**template.data, "name": item, **changes},
            )
            self.edit(name, **{field: [*getattr(self[name], field), gear]})

    def learn(self, name, **skills):
        self.edit(name, skills=self[name].skills | {k.replace("_", " "): v for k, v in skills.items()})

    def sp(self, name, location):
        return armour.sp_now(self.table, self[name], location)

    def stat(self, name, stat):
        return stats.stat(self.table, self[name], stat)

    def arm(self, name, *items, **changes):
        """In place of what they had."""
        self.edit(name, weapons=[])
        self.give(name, *items, **changes)

    def next_turn(self, dice=""):
        """The dice are for the end of this turn and the start of the next."""
        while any(
            slot.state == "waiting" and turns.standing(self.table, slot)
            for slot in self.table.encounter.order
        ):
            self.do("next")
        return self.do("next", dice=dice)

    def summary(self, line):
        return self.table.encounter.named(parser.parse(self.table, line).preview(self.table).summary)

    @property
    def due(self):
        return {self.table.encounter.named(due.what): due.when for due in overview.coming_up(self.table)}
