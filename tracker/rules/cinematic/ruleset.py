"""The cinematic rules, as the core sees them."""

from collections.abc import Sequence

from tracker.core.action import Action
from tracker.core.board import Cloud, Cover
from tracker.core.display import Row
from tracker.core.log import Term
from tracker.core.model import Id, Model
from tracker.core.questions import Option, Roll
from tracker.core.roster import RosterFormat
from tracker.core.ruleset import Recovery, RuleSet
from tracker.core.state import Slot
from tracker.core.table import Table
from tracker.core.turns import leader, slot_name
from tracker.rules.cinematic.person import STAT_DEFAULT, Person


class Scene(Model):
    pass


class Settings(Model):
    pass


CinematicTable = Table[Person, Scene, Settings]


class Cinematic(RuleSet[Person, Scene, Settings]):
    id = "cinematic"
    combatant_type = Person
    scene_type = Scene
    settings_type = Settings
    turns_per_round = 3
    turn_word = "turn"
    turn_seconds = 3
    tie_die = "1d10"
    gas_has_strength = False
    cover_numbers = ("SP", "SDP")
    payloads = (Option("sleep", "Sleep"), Option("smoke", "Smoke"))

    def common_actions(self) -> Sequence[type[Action]]:
        return ()

    def new_combatant(self, key: Id, name: str, kind: str) -> Person:
        return Person(id=key, name=name)

    def roster(self) -> RosterFormat[Person]:
        raise NotImplementedError

    def out(self, combatant: Person) -> str:
        return "Dead" if combatant.wounds > 40 else ""

    def recovered(self, combatant: Person, how: Recovery) -> Person:
        return combatant.but(wounds=0) if how == "heal" else combatant

    def roll_initiative(self, table: CinematicTable, slots: Sequence[Slot]) -> Sequence[int]:
        people = [table.get(leader(table, slot)) for slot in slots]
        rolls = table.roll_all(
            Roll(
                p.id, "initiative", kind="initiative", terms=(Term("REF", p.stats.get("REF", STAT_DEFAULT)),)
            )
            for p in people
        )
        for slot, person, rolled in zip(slots, people, rolls, strict=True):
            table.step(slot_name(table, slot), rolled.terms, about=person.id)
        return [rolled.total for rolled in rolls]

    def rerolls_initiative(self, table: CinematicTable) -> bool:
        return True

    def cover_presets(self, table: CinematicTable) -> Sequence[Cover]:
        return [Cover(id="", name="Crates", protection=10, durability=30, full_durability=30)]

    def burn(self, table: CinematicTable, who: Id, fir: int) -> None:
        raise NotImplementedError

    def breathe(self, table: CinematicTable, victims: Sequence[Id], cloud: Cloud) -> None:
        raise NotImplementedError

    def row(self, table: CinematicTable, who: Id) -> Row:
        return Row()
