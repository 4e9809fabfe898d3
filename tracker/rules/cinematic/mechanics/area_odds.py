"""What the odds count of an attack on an area."""

from tracker.core.combat.areas import area_outcome
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Outcome
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.table import Fighter, Game


def _harm(before: Fighter, after: Fighter) -> Outcome:
    lost = _damage(after) - _damage(before)
    return Outcome(True, max(0, lost), helpless(after) and not helpless(before))


def _damage(sheet: Fighter) -> int:
    return sheet.wounds if isinstance(sheet, Person) else sum(sheet.damage.values())


class AreaAttack(Rolling):
    """An attack whose odds count harm to foes and harm to friends apart."""

    attack = True
    hit_means = "catches anyone"

    def trial(self, table: Game) -> Outcome:
        before = table.everyone()
        outcome = self.run(table) or Outcome()
        harm = {sheet.id: _harm(sheet, table.get(sheet.id)) for sheet in before if table.has(sheet.id)}
        return area_outcome(table, self.who, outcome.hit, harm)
