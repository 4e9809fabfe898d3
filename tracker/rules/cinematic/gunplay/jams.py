"""Reliability: overheating, clearing a jam, and picking up a dropped weapon."""

from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.dice.questions import PASS_OR_FAIL, Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs as economy
from tracker.rules.cinematic.mechanics import checks, damage
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.mechanics.attack import hit_from
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.gear import Fault

_JAMS: tuple[Fault, ...] = ("jammed", "overheated")


def holds_up(table: Game, held: Wielded) -> bool:
    most = table.chart("reliability").named(held.weapon.reliability).whole("Passes on up to")
    hint = f"Needs {most} or under."
    rolled = table.roll(
        Roll(held.user, "for reliability", kind="save", hint=hint, calls=PASS_OR_FAIL, faces_only=True)
    )
    passed = rolled.value <= most if rolled.called is None else rolled.called
    why = (
        f"d10 {rolled.value} against {most} ({held.weapon.reliability})"
        if rolled.called is None
        else "called"
    )
    table.step("Reliability", text=f"{why}: {'passed' if passed else 'failed'}", about=held.user)
    return passed


def strain(table: Game, held: Wielded) -> bool:
    """Whether the gun gives out, which costs the rest of the turn."""
    table.begin(f"{ref(held.user)}'s {held.weapon.name} runs hot")
    if holds_up(table, held):
        checks.announce(table, "it keeps firing")
        return False
    arms.update_weapon(table, held, fault="overheated")
    economy.update_turn(table, held.user, spent_on="on an overheated gun")
    checks.announce(table, "it overheats")
    if held.weapon.reliability == "unreliable" and table.agree(None, "Does it blow up in their hand?", False):
        arms.update_weapon(table, held, broken=True, fault="none")
        checks.announce(table, "and blows up")
        hit = hit_from(table, held, held.user)._replace(location="right arm", cover=None)
        damage.inflict(table, None, [hit])
    return True


def _faulty(table: Game, values: Values, faults: tuple[Fault, ...]) -> list[Option]:
    held = arms.within_reach(table, values["who"])
    return [Option(h.key, h.key) for h in held if h.weapon.fault in faults and not h.weapon.broken]


class Remedy(Action):
    faults: ClassVar[tuple[Fault, ...]]
    words = ("which",)
    group = "Attacks"
    who: Who
    which: str | None = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_faulty(table, values, cls.faults))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["which"] if _faulty(table, values, cls.faults)[1:] else []

    def faulty(self, table: Game) -> Wielded:
        for held in arms.within_reach(table, self.who):
            if held.weapon.fault in self.faults and self.which in (None, held.key):
                return held
        raise Refusal(f"{ref(self.who)} has no {self.faults[0]} weapon.")


class ClearJam(Remedy):
    verb = "unjam"
    aliases = ("unjams",)
    title = "Clear a jam"
    help = "Takes the whole turn. An overheated gun also needs a reliability save."
    faults = _JAMS
    which: Annotated[str | None, Pick(lambda t, v: _faulty(t, v, _JAMS)), Field(title="Gun")] = None

    def run(self, table: Game) -> None:
        held = self.faulty(table)
        economy.spend_turn(table, held.user, "clearing a jam")
        table.begin(f"{ref(self.who)} works on their {held.weapon.name}")
        cleared = held.weapon.fault == "jammed" or holds_up(table, held)
        if cleared:
            arms.update_weapon(table, held, fault="none")
        checks.announce(table, "cleared" if cleared else "still too hot")


class PickUp(Remedy):
    verb = "pick up"
    aliases = ("picks up",)
    title = "Pick up a weapon"
    help = "Takes an action."
    faults = ("dropped",)
    which: Annotated[str | None, Pick(lambda t, v: _faulty(t, v, ("dropped",))), Field(title="Weapon")] = None

    def run(self, table: Game) -> None:
        held = self.faulty(table)
        economy.spend_action(table, self.who)
        arms.update_weapon(table, held, fault="none")
        table.begin(f"{ref(self.who)} picks up their {held.weapon.name}")


ACTIONS = (ClearJam, PickUp)
