"""Human shields, crowds, letting go, getting up, and whatever comes to hand."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import conditions, movement
from tracker.core.dice.expression import DiceText
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Target, Values
from tracker.core.errors import Refusal
from tracker.core.state.board import Cover
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.close_combat import moves
from tracker.rules.cinematic.mechanics import action_costs, armour, checks, ranges, saves, stats, weapons
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.mechanics.cover import shield_body, shield_id
from tracker.rules.cinematic.model.conditions import CHOKED, CROWDED, GRAPPLED, GRIPS, PRONE, helpless
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import Game, is_person, people, person


def shield_of(table: Game, who: Id) -> Id | None:
    return shield_body(table, table.get(who).cover)


def _limp(table: Game, who: Id) -> bool:
    return helpless(table.get(who)) or bool(table.out(who))


def _keeps_hold(table: Game, who: Id, shield: Id) -> bool:
    """Roll to hold a human shield: a BODY save if the shield is limp, and otherwise a grapple."""
    if _limp(table, shield):
        body = tuple(stats.stat_terms(table, person(table, who), "BODY"))
        save = saves.Save(who, "BODY save", body, purpose=f"a BODY save to hold up {ref(shield)}")
        return bool(saves.roll_saves(table, [save])[0])
    grapple = moves.Grapple(who=who, target=shield)
    held, doing = grapple.wielded(table), "keep" if shield_of(table, who) == shield else "grab"
    grab, struggle = grapple.rolls(
        table, held, tuple(grapple.common_terms(table, held)), grapple.defence_terms(table)
    )
    asks = (
        replace(grab, purpose=f"to {doing} {ref(shield)} as a shield"),
        replace(struggle, purpose="to break free"),
    )
    return grapple.judge(table, held, *checks.roll_with_luck(table, asks)).hit


def _keep_shield(table: Game, who: Id) -> None:
    """Roll to keep a human shield, as each of the holder's turns begins."""
    if (shield := shield_of(table, who)) is None:
        return
    table.begin(f"{ref(who)} holds up {ref(shield)}")
    able = is_person(table, who) and not helpless(table.get(who))
    if able and not moves.parted(table, who, shield) and _keeps_hold(table, who, shield):
        table.announce("still shielded")
        return
    moves.release(table, shield)
    table.announce("loses them")


def let_go(table: Game, who: Id) -> None:
    """End the grips that they have on others, and drop their human shield."""
    for sheet in people(table):
        for condition in sheet.conditions:
            if condition.source == who and condition.name in GRIPS:
                conditions.remove(table, sheet.id, condition.name)
    if table.has(who) and (shield := shield_of(table, who)):
        movement.remove_cover(table, shield_id(shield))


def holders(table: Game) -> set[Id]:
    """Everyone who has a grip on someone, or holds a human shield."""
    grips = {k.source for c in table.everyone() for k in c.conditions if k.name in GRIPS and k.source}
    return grips | {c.id for c in table.everyone() if shield_body(table, c.cover)}


def begin_acting(table: Game, who: Id) -> None:
    for victim in people(table):
        if (grip := victim.condition(CHOKED)) and grip.source == who:
            moves.keep_choking(table, who, victim.id)
    _keep_shield(table, who)


class HumanShield(Personal):
    verb = "shield"
    words = ("target",)
    title = "Use a human shield"
    help = "Full cover. Each turn it takes a grapple if they struggle, or a BODY save if they are limp."
    group = "Close combat"
    target: Target

    def _cover(self, table: Game) -> Cover:
        body = person(table, self.target)
        btm, average, sdp = stats.btm(table, body), armour.average_sp(table, body), 4 * body.base("BODY")
        sp = max(btm, average + armour.layer_bonus(table, average - btm)) if average else btm
        return Cover(
            id=shield_id(body.id),
            name="Human shield",
            level="full",
            protection=sp,
            durability=sdp,
            full_durability=sdp,
        )

    def _working(self, table: Game) -> str:
        body = person(table, self.target)
        btm, average = stats.btm(table, body), armour.average_sp(table, body)
        armoured = f"average SP {average} + {armour.layer_bonus(table, average - btm)} for BTM {btm}"
        return f"{armoured if average else f'no armour, so BTM {btm}'}; SDP 4 × BODY {body.base('BODY')}"

    def preview(self, table: Game) -> Preview:
        cover = self._cover(table)
        return Preview(summary=f"Cover of SP {cover.protection} and SDP {cover.durability}")

    def run(self, table: Game) -> None:
        cover = self._cover(table)
        if self.target == person(table, self.who).id or cover.id in table.board.covers:
            raise Refusal(f"{ref(self.target)} cannot be taken as a shield just now.")
        if moves.parted(table, self.who, self.target):
            table.warn(f"{ref(self.target)} is not within reach.")
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        action_costs.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} grabs {ref(self.target)} as a shield")
        if not _keeps_hold(table, self.who, self.target):
            table.announce("failed")
            return
        movement.leave_cover(table, self.who)
        movement.put_cover(table, cover)
        table.update(self.who, cover=cover.id)
        if not _limp(table, self.target):
            conditions.apply(table, self.target, GRAPPLED, tick=table.clock.tick, source=self.who)
        table.step("Shield", text=self._working(table))
        table.outcome(f"SP {cover.protection}, SDP {cover.durability}", told="shielded")


class LetGo(Personal):
    verb = "let go"
    aliases = ("lets go",)
    title = "Let go"
    help = "End their grapple, hold or choke, or drop their human shield."
    group = "Close combat"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(moves.gripped_by(table, values["who"]) or shield_of(table, values["who"]))

    def run(self, table: Game) -> None:
        shield = shield_of(table, self.who)
        freed = dict.fromkeys([*moves.gripped_by(table, self.who), *([shield] if shield else [])])
        if not freed:
            raise Refusal(f"{ref(self.who)} has hold of nobody.")
        for who in freed:
            moves.release(table, who)
        table.begin(f"{ref(self.who)} lets go of {listed(map(ref, freed))}")


class StandUp(Personal):
    verb = "stand"
    aliases = ("stands",)
    title = "Stand up"
    help = "Takes an action."
    group = "Movement"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.get(values["who"]).has(PRONE)

    def run(self, table: Game) -> None:
        action_costs.spend_action(table, self.who)
        conditions.remove(table, self.who, PRONE)
        table.begin(f"{ref(self.who)} gets up")


class Crowd(Personal):
    verb = "crowd"
    words = ("people",)
    title = "Caught in a crowd"
    help = "−2 to attacks and skill rolls for each person in reach. 0 ends it."
    shown = "row"
    group = "Conditions"
    edit = True
    people: Annotated[int, Field(title="People in reach", ge=0, le=20)] = 3

    def run(self, table: Game) -> None:
        conditions.remove(table, person(table, self.who).id, CROWDED)
        if self.people:
            conditions.apply(table, self.who, CROWDED, level=self.people)
        table.begin(f"{ref(self.who)} has {count(self.people, 'person', 'people')} pressing in")


class PushThrough(Rolling):
    verb = "push through"
    title = "Push through the crowd"
    help = "Strength Feat or an escape, against 2 for each person. They move a metre for each point over."
    group = "Close combat"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and table.get(values["who"]).has(CROWDED)

    def _roll(self, table: Game) -> tuple[list[Term], int]:
        sheet = person(table, self.who)
        crowd = sheet.condition(CROWDED)
        if crowd is None:
            raise Refusal(f"{sheet.ref} is not in a crowd.")
        escape = [
            *weapons.prime_terms(table, weapons.bare_hands(self.who)),
            *stats.style_terms(sheet, "escape"),
            *stats.modifiers(sheet, "checks"),
        ]
        terms = max(checks.skill_terms(table, self.who, "BODY", "Strength Feat"), escape, key=total)
        # The crowd is already the difficulty, and does not count twice.
        terms = [term for term in terms if term.key != CROWDED]
        return terms + action_costs.penalties(sheet), 2 * crowd.level

    def run(self, table: Game) -> None:
        terms, difficulty = self._roll(table)
        action_costs.spend_action(table, self.who, despite=GRIPS)
        table.begin(f"{ref(self.who)} pushes through the crowd")
        checked = checks.check(table, self.who, "Pushing", self.adjusted(terms), difficulty)
        table.announce(f"moves {checked.margin} m" if checked.passed else "stuck")


class Improvise(Personal):
    verb = "improvise"
    words = ("name", "damage")
    title = "Grab something to swing"
    help = "It takes the damage that it deals or parries, and breaks at 10."
    group = "Close combat"
    name: Annotated[Name, Field(title="What")] = "Chair"
    damage: Annotated[DiceText, Field(title="Damage")] = "1d6"
    sharp: Annotated[bool, Field(title="Sharp")] = False

    def run(self, table: Game) -> None:
        fields: dict[str, Any] = {"damage": self.damage, "damage_type": "edged" if self.sharp else "blunt"}
        thing = Weapon(name=self.name, use="melee", skill="Melee", range=1, special="improvised", **fields)
        kept = [w for w in person(table, self.who).weapons if not (w.special == "improvised" and w.broken)]
        table.update(self.who, wielding=table.update(self.who, weapons=[*kept, thing]).weapons[-1].name)
        table.begin(f"{ref(self.who)} grabs something to swing: {self.name}")


ACTIONS = (HumanShield, LetGo, StandUp, Crowd, PushThrough, Improvise)
