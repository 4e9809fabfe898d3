"""A flamethrower's sweep, and putting out someone who is alight."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.map_tools import Inside
from tracker.core.combat import conditions
from tracker.core.combat.areas import names_or_nobody
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.actions.attacks import after_firing
from tracker.rules.cinematic.mechanics import action_costs, areas, checks, fumbles, ranges, weapons
from tracker.rules.cinematic.mechanics.area_odds import AreaAttack
from tracker.rules.cinematic.mechanics.attack import begin_attack, offered_modifiers
from tracker.rules.cinematic.mechanics.ranges import BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.conditions import BURNING
from tracker.rules.cinematic.model.table import Game

JET_METRES = 2


class FlameSweep(AreaAttack):
    verb = "flame"
    words = ("start", "finish")
    title = "Sweep with flame"
    help = "A roll for each end of the sweep. Everything between them is set alight."
    group = "Attacks"
    weapon: WeaponChoice = None
    start: Annotated[Point | None, Field(title="From")] = None
    finish: Annotated[Point | None, Field(title="To")] = None
    inside: Inside = ()
    band: BandChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.special == "flamethrower"

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["weapon", *(("start", "finish") if table.position(values["who"]) else ("inside", "band"))]

    def _held(self, table: Game) -> Wielded:
        for held in weapons.within_reach(table, self.who):
            if held.weapon.special == "flamethrower" and self.weapon in (None, held.key):
                return held
        raise Refusal(f"{ref(self.who)} has no flamethrower.")

    def _metres(self, table: Game, held: Wielded, end: Point | None) -> float:
        here = table.position(self.who)
        return ranges.distance_to(
            table, held, None, table.space.distance(here, end) if here and end else None, self.band
        )

    def _between(self, table: Game, a: Point, b: Point) -> list[Id]:
        def in_the_jet(at: Point) -> bool:
            return geometry.distance_to_line(at, a, b) <= JET_METRES / 2

        return areas.caught(table, table.position(self.who) or a, in_the_jet, attacker=self.who)

    def preview(self, table: Game) -> Preview:
        held, ends = self._held(table), (self.start, self.finish or self.start)
        terms = weapons.attack_terms(table, held)
        needs = (str(ranges.band_at(table, held, self._metres(table, held, end)).difficulty) for end in ends)
        summary, marks = f"= {total(self.adjusted(terms))} against {listed(needs)}", []
        if ends[0] and ends[1]:
            summary += f". Catches {names_or_nobody(self._between(table, ends[0], ends[1]))}"
            marks.append(Mark("arrow", (ends[0], ends[1]), "Flame", "fire"))
        return Preview(tuple(terms), offered_modifiers(table, "ranged", held), summary, tuple(marks))

    def run(self, table: Game) -> Outcome:
        held, ends = self._held(table), [self.start, self.finish or self.start]
        if self.start is None and not self.inside:
            raise Refusal("Click both ends of the sweep, or with no map tick who is in it.")
        terms = self.adjusted(weapons.attack_terms(table, held))
        reaches = [self._metres(table, held, e) for e in ends]
        ranges.warn_if_beyond(table, held, max(reaches))
        if not begin_attack(table, held, 1, self.off):
            return Outcome()
        weapons.spend_rounds(table, held, 1)
        table.begin(f"{ref(self.who)} sweeps their {held.weapon.name}")
        names = ("Start", "Finish")
        needs = [ranges.band_at(table, held, metres).difficulty for metres in reaches]
        asks = (
            areas.roll_at_a_place(held.user, f"for the {n.lower()}", terms, d)
            for n, d in zip(names, needs, strict=True)
        )
        on_target = True
        for index, rolled in enumerate(checks.roll_with_luck(table, asks)):
            if not checks.judge(table, names[index], rolled, needs[index], "Combat").passed:
                ends[index], on_target = areas.scattered(table, held.user, ends[index])[0], False
            if rolled.fumble is not None:
                fumbles.fumble(table, held, rolled)
            if weapons.out_of_action(table, held):
                table.announce("the sweep stops")
                return Outcome()
        if ends[0] and ends[1]:
            victims = self._between(table, ends[0], ends[1])
        elif on_target:
            victims = areas.within(table, None, 0, self.inside)
        else:
            options = [Option(who, ref(who)) for who in areas.in_the_open(table)]
            victims = list(table.tick("The sweep strays. Who is in it now?", options))
        outcome = areas.explode(table, held.user, [weapons.hit_from(table, held, who) for who in victims])
        after_firing(table, held, next(iter(victims), None), 0)
        return outcome


def _alight(table: Game, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in table.everyone() if c.has(BURNING)]


class PutOut(Action):
    verb = "put out"
    aliases = ("puts out",)
    words = ("target",)
    title = "Put out the flames"
    help = "Takes the whole turn, on themselves or on another."
    group = "Wounds"
    who: Who
    target: Annotated[Id, Pick(_alight, combatants=True), Field(title="On")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_alight(table, values))

    def run(self, table: Game) -> None:
        if not table.get(self.target).has(BURNING):
            raise Refusal(f"{ref(self.target)} is not on fire.")
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        action_costs.spend_turn(table, self.who, "beating out flames")
        conditions.remove(table, self.target, BURNING)
        table.begin(f"{ref(self.who)} puts out the flames on {ref(self.target)}")


ACTIONS = (FlameSweep, PutOut)
