"""Taking a hit from any source, and being healed or stabilised."""

from typing import Annotated

from pydantic import Field

from tracker.core import conditions
from tracker.core.action import Action, Rolling
from tracker.core.dice import DiceText
from tracker.core.display import Preview
from tracker.core.errors import Refusal
from tracker.core.fields import Pick, Rare, Values, Who
from tracker.core.log import Term, count, ref, total
from tracker.core.model import Id
from tracker.core.questions import Option
from tracker.rules.cinematic import checks, damage, economy, saves
from tracker.rules.cinematic.game import Game, is_person, people, person
from tracker.rules.cinematic.gear import DamageType
from tracker.rules.cinematic.hits import NO_ARMOUR, Hit
from tracker.rules.cinematic.readiness import Personal
from tracker.rules.cinematic.states import STABLE
from tracker.rules.cinematic.vehicles import driving
from tracker.rules.cinematic.vehicles.model import Facing

MEDICAL_SKILLS = ("First Aid", "Medical Tech")
_FACILITIES = (Term("Ambulance", 3), Term("Life support", 3), Term("Hospital", 5))


def _locations(table: Game, values: Values) -> list[Option]:
    return [Option(at, at.capitalize()) for at in damage.locations_of(table, values["who"])]


class TakeHit(Action):
    verb = "takes"
    aliases = ("take",)
    words = ("damage", "location", "type", "facing")
    title = "Take a hit"
    help = "Damage before armour, as a number or dice. With no location, one is rolled."
    shown = "row"
    group = "Wounds"
    key = "H"
    who: Who
    damage: Annotated[DiceText, Field(title="Damage")]
    location: Annotated[str | None, Pick(_locations), Field(title="Location")] = None
    type: Annotated[DamageType, Field(title="Type")] = "ballistic"
    facing: Annotated[Facing, Field(title="Facing")] = "front"
    ap: Annotated[bool, Rare(), Field(title="Armour-piercing")] = False
    cover: Annotated[bool, Rare(), Field(title="Through their cover")] = False
    unarmoured: Annotated[bool, Rare(), Field(title="Ignores armour")] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        unused = "facing" if is_person(table, values["who"]) else "type"
        return [name for name in super().asks(table, values) if name != unused]

    def label(self, table: Game) -> str:
        return f"the hit on {ref(self.who)}"

    def run(self, table: Game) -> None:
        if self.damage.startswith("-"):
            raise Refusal("Damage cannot be negative. To heal, click the wound track.")
        location = damage.check_location(table, self.who, self.location)
        cover = table.get(self.who).cover if self.cover else None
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


class Heal(Personal):
    verb = "heals"
    aliases = ("heal",)
    words = ("wounds",)
    title = "Heal"
    shown = "row"
    group = "Wounds"
    edit = True
    wounds: Annotated[int, Field(title="Wounds healed", ge=1, le=9999)] = 1

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        left = max(0, sheet.wounds - self.wounds)
        table.update(self.who, wounds=left, damage_at=sheet.damage_at if left else {})
        table.begin(f"{sheet.ref} is healed")
        table.outcome(count(sheet.wounds - left, "wound"))


def _dying(table: Game, values: Values) -> list[Option]:
    return [
        Option(c.id, c.name) for c in people(table) if c.id != values.get("who") and saves.dying(table, c.id)
    ]


class Stabilise(Rolling):
    verb = "stabilise"
    aliases = ("stabilises", "stabilize")
    words = ("target",)
    title = "Stabilise"
    help = "TECH and a medical skill against the patient's wounds. It ends their death saves."
    group = "Wounds"
    target: Annotated[Id, Pick(_dying, combatants=True), Field(title="Patient")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and bool(_dying(table, values))

    def _terms(self, table: Game) -> list[Term]:
        medic = person(table, self.who)
        skill = max(MEDICAL_SKILLS, key=medic.skill)
        return [*checks.skill_terms(table, self.who, "TECH", skill), *economy.penalties(medic)]

    def preview(self, table: Game) -> Preview:
        terms, wounds = self._terms(table), person(table, self.target).wounds
        return Preview(tuple(terms), _FACILITIES, f"= {total(self.adjusted(terms))} against {wounds}")

    def run(self, table: Game) -> None:
        if self.target == self.who or not saves.dying(table, self.target):
            raise Refusal("Only someone else, who is making death saves, can be stabilised.")
        terms, patient = self.adjusted(self._terms(table)), person(table, self.target)
        economy.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} tries to stabilise {patient.ref}")
        passed = checks.check(table, self.who, "Stabilising", terms, patient.wounds).passed
        if passed:
            conditions.apply(table, self.target, STABLE)
        table.outcome("stabilised" if passed else "failed", told="stabilised" if passed else "failed")


ACTIONS = (TakeHit, Heal, Stabilise)
