"""Taking a hit from any source."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Rare, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import damage, driving
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, Hit, cover_from
from tracker.rules.cinematic.model.game import Game, is_person
from tracker.rules.cinematic.model.gear import DamageType
from tracker.rules.cinematic.model.vehicle import Facing


def _locations(table: Game, values: Values) -> list[Option]:
    return [Option(at, at.capitalize()) for at in damage.locations_of(table, values["who"])]


def _meets_cover(table: Game, who: Id, unarmoured: bool) -> bool:
    """What ignores armour, such as a poison, ignores cover too."""
    return not unarmoured and cover_from(table, who, None) is not None


class TakeHit(Action):
    verb = "takes"
    aliases = ("take",)
    words = ("damage", "location", "type", "facing")
    title = "Take a hit"
    help = "Damage before cover and armour, as a number or dice. With no location, one is rolled."
    shown = "row"
    group = "Wounds"
    key = "H"
    who: Who
    damage: Annotated[DiceText, Field(title="Damage")]
    location: Annotated[str | None, Pick(_locations), Field(title="Location")] = None
    type: Annotated[DamageType, Field(title="Type")] = "ballistic"
    facing: Annotated[Facing, Field(title="Facing")] = "front"
    ap: Annotated[bool, Rare(), Field(title="Armour-piercing")] = False
    cover: Annotated[bool | None, Field(title="Through their cover")] = None
    unarmoured: Annotated[bool, Rare(), Field(title="Ignores armour")] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        unused = ["facing" if is_person(table, values["who"]) else "type"]
        unused += [] if table.get(values["who"]).cover else ["cover"]
        return [name for name in super().asks(table, values) if name not in unused]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"cover": _meets_cover(table, values["who"], bool(values.get("unarmoured")))}

    def label(self, table: Game) -> str:
        return f"the hit on {ref(self.who)}"

    def run(self, table: Game) -> None:
        if self.damage.startswith("-"):
            raise Refusal("Damage cannot be negative. To heal, click the wound track.")
        location = damage.check_location(table, self.who, self.location)
        through = _meets_cover(table, self.who, self.unarmoured) if self.cover is None else self.cover
        cover = table.get(self.who).cover if through else None
        table.begin(f"{ref(self.who)} takes a hit")
        hit = Hit(
            self.who,
            self.damage,
            self.type,
            self.ap,
            location,
            self.facing,
            (),
            cover,
            NO_ARMOUR * self.unarmoured,
        )
        damage.inflict(table, None, [hit])
        driving.aftermath(table)


ACTIONS = (TakeHit,)
