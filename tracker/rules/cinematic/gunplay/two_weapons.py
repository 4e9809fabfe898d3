"""A weapon in each hand, and ambidexterity."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat.ranges import GivenRange
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Pick, Target, Values, targets
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import signed
from tracker.rules.cinematic.actions.attacks import Rounds, Shoot
from tracker.rules.cinematic.close_combat.strike import Strike
from tracker.rules.cinematic.mechanics import action_costs, ranges, weapons
from tracker.rules.cinematic.mechanics.attack import Exposed, FacingChoice, without_vehicle_fields
from tracker.rules.cinematic.mechanics.ranges import BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.gear import ARMS
from tracker.rules.cinematic.model.table import Game, is_person, person


def _usable(table: Game, who: Id) -> list[Wielded]:
    own = (
        h for h in weapons.within_reach(table, who) if h.owner == who and h.weapon is not weapons.BARE_HANDS
    )
    return [held for held in own if not (held.weapon.area or held.weapon.broken or held.weapon.bomb)]


def _others(table: Game, values: Values) -> list[Option]:
    usable = _usable(table, values["who"])
    first = values.get("weapon") or next((held.key for held in usable), None)
    return [Option(held.key, held.key) for held in usable if held.key != first]


class TwoWeapons(Rolling):
    verb = "both"
    aliases = ("two weapons",)
    words = ("target", "second")
    title = "Two weapons"
    help = "An attack with each hand, in one action. Splitting them over two targets costs each 2 more."
    group = "Attacks"
    attack = True
    target: Target
    weapon: WeaponChoice = None
    other: Annotated[str | None, Pick(_others), Field(title="Off hand")] = None
    second: Annotated[Id | None, Pick(targets), Field(title="Its own target")] = None
    rounds: Annotated[Rounds, Field(title="Rounds each")] = 1
    band: BandChoice = None
    range: GivenRange = None
    facing: FacingChoice = None
    exposed: Exposed = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        keys = [held.key for held in _usable(table, values["who"])]
        two_arms = is_person(table, values["who"]) and person(table, values["who"]).usable(ARMS) == len(ARMS)
        return two_arms and len(keys) > 1 and values.get("weapon") in (None, *keys)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        who = values["who"]
        no_guns = not any(held.weapon.use == "ranged" for held in _usable(table, who))
        names = without(
            super().asks(table, values), rounds=no_guns, band=no_guns or table.position(who), range=no_guns
        )
        return without_vehicle_fields(table, names, who, [values.get("target"), values.get("second")])

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"other": next((option.value for option in _others(table, values)), None)}

    def _hands(self, table: Game) -> list[Wielded]:
        if person(table, self.who).usable(ARMS) < len(ARMS):
            raise Refusal(f"{ref(self.who)} has lost an arm, and cannot use a second weapon.")
        usable = _usable(table, self.who)
        first = next((held for held in usable if self.weapon in (None, held.key)), None)
        second = next((held for held in usable if held is not first and self.other in (None, held.key)), None)
        if first is None or second is None:
            raise Refusal(f"{ref(self.who)} needs a gun or a melee weapon for each hand.")
        return [first, second]

    def penalties(self, table: Game, hand: int) -> list[Term]:
        """One hand's penalties. Each weapon counts among the multiple actions, unless ambidextrous."""
        sheet, name = person(table, self.who), "Off hand" if hand else "Favoured hand"
        level, turn = sheet.skill("Ambidexterity"), sheet.turn
        if level:
            terms = [Term(name, min(0, 1 - 2 * turn.used))]
        elif flat := table.figure("Two weapons"):
            usual = (t for t in action_costs.penalties(sheet) if t.key == action_costs.action_name(sheet))
            terms = [Term(name, flat + total(usual))]
        else:
            terms = [Term(name, -(2 * (turn.used + turn.off_hand + hand) + 1))]
        if self.second not in (None, self.target):
            terms.append(Term("Two targets", -2))
        terms.append(Term("Ambidexterity", min(-total(terms), 2, max(0, level - 1) // 4)))
        return [term for term in terms if term.value]

    def _attacks(self, table: Game) -> list[Shoot | Strike]:
        """Each hand's attack. Both weapons count as already drawn."""
        attacks: list[Shoot | Strike] = []
        replaced = action_costs.action_name(person(table, self.who))
        for hand, held in enumerate(self._hands(table)):
            fields: dict[str, Any] = {
                "who": self.who,
                "weapon": held.key,
                "target": self.second if hand and self.second else self.target,
                "off": (*self.off, replaced, weapons.DRAWING),
                "facing": self.facing,
                "exposed": self.exposed or None,
                "extra": self.adjusted(self.penalties(table, hand)),
            }
            if held.weapon.use == "melee":
                attacks.append(Strike(**fields))
            else:
                band = self.band if ranges.measured(table, self.who, fields["target"]) is None else None
                rounds = min(self.rounds, held.weapon.rof)
                attacks.append(Shoot(**fields, rounds=rounds, band=band, range=self.range))
        return [attack.as_declared(table) for attack in attacks]

    def preview(self, table: Game) -> Preview:
        first = self._attacks(table)[0].preview(table)
        replaced = action_costs.action_name(person(table, self.who))
        terms = [
            *(t for t in first.terms if t.key not in (replaced, weapons.DRAWING)),
            *self.penalties(table, 0),
        ]
        summary = f"{first.summary}; off hand {signed(total(self.penalties(table, 1)))}"
        return Preview(tuple(terms), first.offered, summary)

    def run(self, table: Game) -> Outcome:
        (first, second), before = self._attacks(table), person(table, self.who).turn
        # Whatever is wrong with the off hand must be known before the first hand's dice.
        held = second.wielded(table)
        weapons.check_fit(table, held)
        second.check_reach(table, held)
        if isinstance(second, Shoot):
            weapons.check_rounds(table, held, second.rounds)
        outcomes = [first.run(table)]
        if not helpless(table.get(self.who)) and person(table, self.who).turn.spent_on == before.spent_on:
            action_costs.update_turn(table, self.who, used=before.used)
            outcomes.append(second.run(table))
        takes_a_place = not (person(table, self.who).skill("Ambidexterity") or table.figure("Two weapons"))
        if table.clock.started and takes_a_place:
            action_costs.update_turn(table, self.who, off_hand=before.off_hand + 1)
        table.update(self.who, wielding=first.weapon)
        return Outcome(
            any(o.hit for o in outcomes), sum(o.damage for o in outcomes), any(o.out for o in outcomes)
        )


ACTIONS = (TwoWeapons,)
