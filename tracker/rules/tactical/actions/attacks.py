"""The attack actions: shoot, strike, throw, and any of them with a whole turn behind it."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from tracker.core.actions.common import BaseAttack, without
from tracker.core.combat.ranges import band_pick
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Pick, Rare, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import action_costs, cover, ranges, weapons
from tracker.rules.tactical.mechanics.attack import (
    Attack,
    Manner,
    check_for,
    feet_to,
    plain_hit,
    usual_manner,
)
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.mechanics.damage import locations
from tracker.rules.tactical.model.gear import BANDS, Amount, Band, Dc, Weapon
from tracker.rules.tactical.model.table import Game
from tracker.rules.tactical.reactions import exchange


class Attacking(BaseAttack, Task):
    words: ClassVar[tuple[str, ...]] = ("target", "location")
    undo_label = "{who}'s attack"
    use: ClassVar[str]

    weapon: WeaponChoice = None
    band: Annotated[Band | None, band_pick(BANDS), Field(title="Range")] = None
    location: Annotated[
        str | None, Pick(locations), Field(title="Called shot", description="It costs a penalty die.")
    ] = None
    commit: Commit = False
    range: Annotated[float | None, Rare(), Unit(), Field(title="Exact range", ge=0, le=100_000)] = None
    one_handed: Annotated[bool, Rare(), Field(title="In one hand")] = False
    unaware: Annotated[
        bool, Rare(), Field(title="Target unaware", description="They need an Instinct check to dive.")
    ] = False
    dc: Annotated[Dc | None, Rare(), Field(title="Use DC", description="Blank for the weapon's own.")] = None
    damage: Annotated[
        Amount | None, Rare(), Field(title="Damage", description="Blank for the weapon's own.")
    ] = None

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        return not weapon.blast

    @classmethod
    def manner(cls, weapon: Weapon) -> Manner:
        return usual_manner(weapon)

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return cls.suits(weapons.chosen(table, values))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        weapon, off_map = weapons.chosen(table, values), cls.off_map(table, values)
        melee = cls.manner(weapon) == "strike"
        return without(
            super().asks(table, values),
            band=melee or not off_map,
            one_handed=not weapon.two_handed,
            unaware=melee,
        )

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        known = table.has(values.get("target"))
        feet = ranges.between(table, values["who"], values["target"]) if known else None
        return {"band": "Very Near" if feet is None else ranges.band_at(table, feet)}

    def declared(self, table: Game) -> Attack:
        sheet, target = table.get(self.who), table.get(self.target)
        self.refuse_own_target()
        if self.location in target.unseen:
            raise Refusal(
                f"A called shot needs a line of sight, and {sheet.ref} has none to the {self.location}."
            )
        weapon = weapons.find(table, self.who, self.weapon, self.suits, self.use)
        return Attack(
            self.who,
            self.target,
            weapon,
            self.manner(weapon),
            feet_to(table, self.who, self.target, self.manner(weapon), self.band, self.range),
            self.location,
            self.committed,
            sheet.turn.attacks if action_costs.on_own_turn(table, self.who, self.actions(table)) else 0,
            self.one_handed,
            self.unaware or sheet.hidden,
            self.dc,
            self.damage,
        )

    def plain_check(self, table: Game) -> Check:
        return check_for(table, self.declared(table))

    def preview(self, table: Game) -> Preview:
        attack, preview = self.declared(table), super().preview(table)
        if attack.manner == "strike" and attack.feet > ranges.reach(table, "Melee"):
            return preview._replace(
                summary=f"Out of reach at {table.rules.map.length(attack.feet)}, so it fails"
            )
        check = self.check(table)
        damage = f"{total(plain_hit(table, attack, check).damage)} damage"
        words = (preview.summary, damage, cover.note(table, self.target, self.who, check))
        return preview._replace(summary=" · ".join(filter(None, words)))

    def run(self, table: Game) -> Outcome:
        return exchange.declare(table, self.declared(table), self.check(table), self.actions(table))


class Shoot(Attacking):
    verb = use = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    help = "One action. Meet the weapon's Use DC; 4 over it is a critical hit."
    key = "S"

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        return weapon.gun


class Strike(Attacking):
    verb = use = "strike"
    aliases = ("strikes", "melee")
    title = "Strike"
    help = "One action. A melee attack, which fails beyond Melee range."
    key = "S"

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        return weapon.melee


class FullyCommit(Attacking):
    verb = "commit"
    aliases = ("commits", "fully commit")
    use = "attack"
    title = "Fully Commit"
    help = "One attack with all three actions, for a bonus die; two when shooting prone."
    key = "F"

    @property
    def committed(self) -> bool:
        return True

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), commit=True)


class Throw(Attacking):
    verb = "throw"
    aliases = ("throws", "throw at")
    use = "throw"
    title = "Throw"
    help = "One action. Any weapon can be thrown within Very Near, against DC 8 + its bulk."

    @classmethod
    def suits(cls, weapon: Weapon) -> bool:
        return not (weapon.natural or weapon.blast)

    @classmethod
    def manner(cls, weapon: Weapon) -> Manner:
        return "throw"

    def declared(self, table: Game) -> Attack:
        made_for_it = next(
            (weapon.name for weapon in table.get(self.who).carried if weapon.thrown and self.suits(weapon)),
            None,
        )
        return Attacking.declared(self.but(weapon=self.weapon or made_for_it), table)


ACTIONS = (Shoot, Strike, FullyCommit, Throw)
