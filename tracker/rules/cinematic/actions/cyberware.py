"""Switching cyberware on and off, and spending LUCK."""

from typing import Annotated

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.text.wording import count
from tracker.rules.cinematic.actions.readiness import Personal
from tracker.rules.cinematic.model.game import Game, is_person, person


def _implants(table: Game, values: Values) -> list[Option]:
    fitted = person(table, values["who"]).cyberware if is_person(table, values.get("who")) else ()
    return [Option(c.name, f"{c.name} ({'on' if c.on else 'off'})") for c in fitted]


class Switch(Personal):
    verb = "switch"
    aliases = ("switches",)
    words = ("implant",)
    title = "Switch cyberware"
    help = "On if it is off, and off if it is on. Clicking it on the sheet does the same."
    shown = "row"
    group = "Sheet"
    edit = True
    implant: Annotated[str, Pick(_implants), Field(title="Cyberware")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_implants(table, values))

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        chosen = next((implant for implant in sheet.cyberware if implant.name == self.implant), None)
        if chosen is None:
            raise Refusal(f"{sheet.ref} has no {self.implant}.")
        on = not chosen.on
        table.update(
            self.who, cyberware=[c.but(on=on) if c.name == self.implant else c for c in sheet.cyberware]
        )
        table.begin(f"{sheet.ref} switches {'on' if on else 'off'} their {self.implant}", public=sheet.player)


class SpendLuck(Personal):
    verb = "luck"
    words = ("points",)
    title = "Spend LUCK"
    help = "Adds to their next attack, defence, skill roll or save, even one that is waiting for dice."
    shown = "row"
    group = "Rolls"
    edit = True
    points: Annotated[int, Field(title="Points", ge=1, le=30)] = 1

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and person(table, values["who"]).luck_left > 0

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if self.points > sheet.luck_left:
            raise Refusal(f"{sheet.ref} has only {count(sheet.luck_left, 'point')} of LUCK left.")
        ready = min(30, sheet.luck_ready + self.points)
        table.update(self.who, luck_spent=sheet.luck_spent + self.points, luck_ready=ready)
        table.begin(f"{sheet.ref} spends LUCK", public=sheet.player)
        table.outcome(f"+{ready} to the next roll")


ACTIONS = (Switch, SpendLuck)
