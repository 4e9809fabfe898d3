"""The fight that most gunfight tests start from.

Hale: Strength 4, Dexterity 5, skill 2, Carbine (AP 2, 1d6, 30 rounds), Ballistics 6, Durability 10.
Bandit: Strength 4, Dexterity 4, skill 1, Pistol (AP 1, 1d4, 12 rounds), Ballistics 5, Durability 2.
Both have Health 20, Visibility 12 and a Move Pool of 6.
"""

from pathlib import Path

from tests.fight import Fight
from tracker.core.state.library import shipped_templates
from tracker.rules.gunfight.mechanics import action_costs

ROSTER = Path(__file__).parents[2] / "data" / "roster-gunfight.csv"


class Yard(Fight):
    def __init__(self, **settings):
        super().__init__("gunfight", **settings)
        self.bring_in(ROSTER)

    def start(self):
        self.do("Hale initiative 15", "Bandit initiative 9", "start")
        return self

    def place(self, hale, bandit, *obstacles):
        self.do(f"Hale place {hale}", f"Bandit place {bandit}", *(f"obstacle {each}" for each in obstacles))

    def give(self, name, *items, **changes):
        for item in items:
            template = next(t for t in shipped_templates("gunfight") if t.name == item)
            field = self.controller.rules.schema.gear[template.kind].field
            self.edit(
                name, **{field: [*getattr(self[name], field), {**template.data, "name": item, **changes}]}
            )

    def actions(self, name):
        return action_costs.actions_left(self.table, self[name])

    def pool(self, name):
        return action_costs.move_left(self[name])

    def square(self, name):
        return self.table.place(self[name].id)

    def loaded(self, name):
        return self[name].in_hand.loaded

    def durability(self, name, area="body"):
        return self[name].worn(area).durability

    def injuries(self, name):
        return {condition.name: condition.level for condition in self[name].conditions}
