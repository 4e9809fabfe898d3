"""The special moves of brawling and the martial arts."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat import conditions, movement
from tracker.core.engine.display import Outcome
from tracker.core.engine.fields import Pick, Rare, Values, targets
from tracker.core.errors import Refusal
from tracker.core.state.condition import Until
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.close_combat.strike import Strike
from tracker.rules.cinematic.mechanics import action_costs, damage, locations, stats, weapons
from tracker.rules.cinematic.mechanics.attack import Exchange
from tracker.rules.cinematic.mechanics.cover import shield_id
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, Hit
from tracker.rules.cinematic.mechanics.weapons import BARE_HANDS, Wielded
from tracker.rules.cinematic.model.conditions import CHOKED, CROWDED, GRAPPLED, GRIPS, HELD, PRONE, SWEPT
from tracker.rules.cinematic.model.table import Game, is_person, people, person


def gripped_by(table: Game, who: Id) -> list[Id]:
    return [c.id for c in people(table) if any(k.name in GRIPS and k.source == who for k in c.conditions)]


def release(table: Game, who: Id) -> None:
    for grip in GRIPS:
        conditions.remove(table, who, grip)
    if shield_id(who) in table.board.covers:
        movement.remove_cover(table, shield_id(who))
    if (crowd := table.get(who).condition(CROWDED)) and crowd.source:
        conditions.remove(table, who, CROWDED)


def parted(table: Game, who: Id, victim: Id) -> bool:
    """Whether the victim is no longer there to be held."""
    if victim == who or not is_person(table, victim):
        return True
    sheet = table.get(victim)
    return sheet.out == "Fled" or sheet.arrives is not None or sheet.aboard != table.get(who).aboard


def choke(table: Game, who: Id, victim: Id) -> Outcome:
    hit = Hit(victim, "1d6", "blunt", location="torso", sp_less=NO_ARMOUR)
    return damage.deal(table, who, [hit.from_within()], about=victim)


def keep_choking(table: Game, who: Id, victim: Id) -> None:
    sheet = person(table, victim)
    if stats.dead(sheet) or sheet.out or parted(table, who, victim):
        # Only the choke ends: a body can still be held up as a shield.
        conditions.remove(table, victim, CHOKED)
        return
    table.begin(f"{ref(who)} keeps choking {ref(victim)}")
    choke(table, who, victim)


class Unarmed(Strike):
    """A bare-handed move, which does not change the weapon in hand."""

    aliases = ()
    shown = "more"
    group = "Close combat"
    key = ""
    blow = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"])

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(
            super().asks(table, values), location=not cls.blow, facing=not cls.blow, cover=not cls.blow
        )

    def wielded(self, table: Game) -> Wielded:
        person(table, self.who)
        self.refuse_own_target()
        if not self.blow:
            person(table, self.target)
        locations.check(table, self.target, self.location)
        return weapons.bare_hands(self.who, self.skill or "")

    def hit(self, table: Game, held: Wielded, exchange: Exchange | None = None) -> Hit:
        """The hit of this move. A grip, unlike a blow, ignores cover."""
        hit = super().hit(table, held, exchange)
        return hit if self.blow else hit._replace(cover=False)

    def pay(self, table: Game, held: Wielded) -> None:
        if held.weapon is BARE_HANDS:
            action_costs.spend_action(table, self.who)
        else:
            super().pay(table, held)


class Kick(Unarmed):
    verb = move = "kick"
    title = "Kick"
    help = "1d6, with their BODY and Martial Arts bonuses."
    doing = "kicks at"
    blow = True

    def hit(self, table: Game, held: Wielded, exchange: Exchange | None = None) -> Hit:
        return super().hit(table, held, exchange)._replace(dice="1d6")


class Disarm(Unarmed):
    verb = move = "disarm"
    title = "Disarm"
    help = "A targeted blow that knocks away what they hold. A weapon also does half damage to the arm."
    doing = "tries to disarm"

    def wielded(self, table: Game) -> Wielded:
        bare = super().wielded(table)
        held = next((h for h in weapons.within_reach(table, self.who) if self.weapon in (None, h.key)), bare)
        return held if held.weapon.use == "melee" and not held.weapon.broken else bare

    def common_terms(self, table: Game, held: Wielded) -> list[Term]:
        aim = [] if self.location else [Term("Targeting", table.figure("Targeting"))]
        return super().common_terms(table, held) + aim

    def pay(self, table: Game, held: Wielded) -> None:
        theirs = weapons.within_reach(table, self.target)[0]
        if theirs.weapon is BARE_HANDS or theirs.owner != self.target:
            raise Refusal(f"{ref(self.target)} is not holding a weapon.")
        super().pay(table, held)

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        theirs = weapons.within_reach(table, self.target)[0]
        weapons.update_weapon(table, theirs, fault="dropped")
        table.update(self.target, wielding=BARE_HANDS.name)
        table.announce(f"the {theirs.weapon.name} falls")
        if held.weapon is BARE_HANDS:
            return Outcome(hit=True)
        hit = self.hit(table, held, exchange)
        return self.wound(
            table, held, hit._replace(location="right arm", factors=(*hit.factors, ("disarming", 0.5)))
        )


class Sweep(Unarmed):
    verb = move = "sweep"
    title = "Sweep"
    help = "Knocks them down. Through the next turn they attack at −2, and the sweeper attacks them at +2."
    doing = "sweeps at"

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        conditions.apply(table, self.target, PRONE)
        conditions.apply(table, self.target, SWEPT, until=Until(tick=table.clock.tick + 1), source=self.who)
        table.announce("knocked down")
        return Outcome(hit=True)


class Grapple(Unarmed):
    verb = move = "grapple"
    title = "Grapple"
    help = "Needed a turn before a throw, a hold or a choke. A group uses its best skill, +2 for each helper."
    doing = "grabs at"
    helpers: Annotated[tuple[Id, ...], Pick(targets), Rare(), Field(title="Helped by")] = ()

    def _group(self, table: Game) -> list[Id]:
        return [
            who
            for who in dict.fromkeys((self.who, *self.helpers))
            if who != self.target and is_person(table, who)
        ]

    def common_terms(self, table: Game, held: Wielded) -> list[Term]:
        group = self._group(table)
        user, *helpers = (person(table, who) for who in group)
        best = [user.skill(weapons.skill_used(table, user, held))]
        best += [helper.skill(stats.unarmed_skill(table, helper)) for helper in helpers]
        help = (Term("Group's best skill", max(best) - best[0]), Term("Helpers", 2 * (len(group) - 1)))
        return super().common_terms(table, held) + [term for term in help if term.value]

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        # The moves that follow a grab must come in a later tick.
        conditions.apply(table, self.target, GRAPPLED, tick=table.clock.tick, source=self.who)
        if (size := len(self._group(table))) > 1:
            conditions.remove(table, self.target, CROWDED)
            conditions.apply(table, self.target, CROWDED, level=size, source=self.who)
        table.announce("grappled")
        return Outcome(hit=True)


class FromAGrapple(Unarmed):
    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(gripped_by(table, values["who"]))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return super().suggest(table, values) | {"target": next(iter(gripped_by(table, values["who"])), None)}

    def pay(self, table: Game, held: Wielded) -> None:
        grab = table.get(self.target).condition(GRAPPLED)
        just_now = grab is not None and table.clock.started and grab.tick == table.clock.tick
        if just_now or self.target not in gripped_by(table, self.who):
            table.warn(f"{ref(self.who)} did not grapple {ref(self.target)} in an earlier turn.")
        super().pay(table, held)


class ThrowDown(FromAGrapple):
    verb = "throw down"
    move = "throw"
    title = "Throw them down"
    help = "1d6 with their BODY and Martial Arts bonuses, and a stun save at −2."
    doing = "tries to throw"

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        release(table, self.target)
        conditions.apply(table, self.target, PRONE)
        table.announce("thrown")
        hit = self.hit(table, held, exchange)._replace(dice="1d6")
        return self.wound(table, held, hit, stun_modifier=-2, jolts=True)


class Hold(FromAGrapple):
    verb = move = "hold"
    title = "Hold"
    help = "They are immobile, and defend on a bare d10, until they escape."
    doing = "tries to hold"

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        conditions.remove(table, self.target, GRAPPLED)
        conditions.apply(table, self.target, HELD, source=self.who)
        table.announce("held")
        return Outcome(hit=True)


class Choke(FromAGrapple):
    verb = move = "choke"
    title = "Choke"
    help = "1d6 now and on each of the choker's turns, whatever the armour, until they escape."
    doing = "tries to choke"

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        conditions.remove(table, self.target, GRAPPLED)
        conditions.apply(table, self.target, CHOKED, source=self.who)
        table.announce("choked")
        return choke(table, self.who, self.target)


class Escape(Unarmed):
    verb = move = "escape"
    title = "Escape"
    help = "Break out of a grapple, a hold or a choke."
    doing = "struggles against"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and any(map(table.get(values["who"]).has, GRIPS))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["target"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        grips = (k.source for k in table.get(values["who"]).conditions if k.name in GRIPS)
        return {"target": next(filter(table.has, grips), None)}

    def pay(self, table: Game, held: Wielded) -> None:
        if not any(map(table.get(self.who).has, GRIPS)):
            raise Refusal(f"Nobody has hold of {ref(self.who)}.")
        action_costs.spend_action(table, self.who, despite=GRIPS)

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        release(table, self.who)
        table.announce("breaks free")
        return Outcome(hit=True)


ACTIONS = (Kick, Disarm, Sweep, Grapple, ThrowDown, Hold, Choke, Escape)
