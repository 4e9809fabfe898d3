"""People's attacks on one target: a shot, full auto and a blow; and aiming."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.combat import vehicles
from tracker.core.combat.turn_state import update_turn
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.engine.action import Action
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Rare, Values, Who
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs, checks, damage, stress, weapons
from tracker.rules.zones.mechanics.attack import TargetedAttack
from tracker.rules.zones.model.gear import BANDS, UNARMED, Band, Weapon
from tracker.rules.zones.model.table import Game, modifier, person


class Armed(TargetedAttack):
    purpose: ClassVar[str]
    doing: ClassVar[str]
    """The headline, after the attacker's name."""
    close: ClassVar[bool] = False
    automatic: ClassVar[bool] = False
    weapon: WeaponChoice = None
    weak: Annotated[
        bool, Rare(), Field(title="At a weak spot", description="Fewer dice, but their AR counts 1 lower.")
    ] = False

    @classmethod
    def fits(cls, weapon: Weapon) -> bool:
        return not weapon.area and (weapon.use == "melee") == cls.close

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and cls.fits(weapon)

    @classmethod
    def usual_band(cls, table: Game, values: Values) -> Band:
        if cls.close:
            return "adjacent"
        weapon = weapons.choose(table, values["who"], values.get("weapon"), cls.fits, cls.purpose)
        return min(weapon.furthest, max(weapon.nearest, "medium", key=BANDS.index), key=BANDS.index)

    def held(self, table: Game) -> Weapon:
        return weapons.choose(table, self.who, self.weapon, self.fits, self.purpose)

    def pool(self, table: Game) -> checks.Pool:
        pool = weapons.attack_pool(table, self.who, self.held(table), self.band_of(table))
        terms = [] if self.close else self.target_terms(table)
        if self.weak:
            terms.append(modifier(table, "Weak spot"))
        return replace(pool, terms=(*pool.terms, *terms), full_auto=self.automatic)

    def _stressful(self, table: Game, weapon: Weapon) -> bool:
        return self.automatic and not weapon.mounted and stress.shakeable(table, self.who) is not None

    def preview(self, table: Game) -> Preview:
        weapon, band = self.held(table), self.band_of(table)
        where = "Short, so closing in first" if self.close and band == "short" else band.capitalize()
        return self.pool_preview(
            table,
            where,
            weapon.effect,
            *self.cover_notes(table, weapon),
            more_stress=int(self._stressful(table, weapon)),
        )

    def hit(self, table: Game, weapon: Weapon, successes: int) -> damage.Hit:
        return replace(super().hit(table, weapon, successes), weak_spot=self.weak)

    def run(self, table: Game) -> Outcome:
        weapon, pool = self.held(table), self.adjusted_pool(table)
        weapons.ready(table, self.who, weapon)
        doing = "strikes at {target} unarmed" if weapon == UNARMED else self.doing
        self.begin_entry(
            table, f"{ref(self.who)} {doing.format(weapon=weapon.name, target=ref(self.target))}"
        )
        return self.resolve(table, weapon, pool)


class Shoot(Armed):
    verb = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    undo_label = "{who}'s shot"
    help = "A slow action. Each success after the first adds 1 damage."
    purpose = "to shoot someone with"
    doing = "fires the {weapon} at {target}"


class FullAuto(Armed):
    verb = "auto"
    aliases = ("full auto",)
    title = "Full auto"
    help = "A slow action, and 1 Stress. A 6 on an ammo die is a success, and uses the die up."
    key = "F"
    purpose = "with full auto and ammo dice"
    doing = "fires the {weapon} on full auto at {target}"
    automatic = True

    @classmethod
    def fits(cls, weapon: Weapon) -> bool:
        return super().fits(weapon) and weapon.full_auto and weapon.ammo.isdigit()


class Strike(Armed):
    verb = "strike"
    aliases = ("strikes", "melee")
    title = "Strike"
    help = "A slow action. From Short range, closing in takes a quick action first."
    purpose = "for close combat"
    doing = "strikes at {target} with the {weapon}"
    close = True
    dodge: Annotated[bool, Field(title="Target defends", description="It costs them a quick action.")] = False


class Aim(Action):
    verb = "aim"
    aliases = ("aims",)
    title = "Aim"
    help = "A quick action. It adds dice to a shot, if that is the next thing that they do this round."
    shown = "bar"
    key = "A"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.use == "ranged"

    def run(self, table: Game) -> None:
        who = self.who if vehicles.is_vehicle(table, self.who) else person(table, self.who).id
        action_costs.spend(table, who, "quick")
        update_turn(table, self.who, aimed=True)
        table.begin(f"{ref(self.who)} aims")
