"""People's attacks on one target: a shot, full auto and a blow; and aiming."""

from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.dice.questions import HIT_OR_MISS
from tracker.core.engine.action import Action
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Rare, Values, Who
from tracker.core.state.log import Term
from tracker.core.text.references import ref
from tracker.rules.zones import explosives as blasts
from tracker.rules.zones.mechanics import action_costs as economy
from tracker.rules.zones.mechanics import checks as pools
from tracker.rules.zones.mechanics import damage as harm
from tracker.rules.zones.mechanics import ranges, stress
from tracker.rules.zones.mechanics import weapons as arms
from tracker.rules.zones.mechanics.attack import Attack, offered_modifiers
from tracker.rules.zones.mechanics.weapons import WeaponChoice
from tracker.rules.zones.model.gear import BANDS, Band, Weapon
from tracker.rules.zones.model.settings import Game, modifier, person


class Armed(Attack):
    purpose: ClassVar[str]
    doing: ClassVar[str]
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
        weapon = arms.in_hand(table, values)
        return weapon is not None and cls.fits(weapon)

    @classmethod
    def usual_band(cls, table: Game, values: Values) -> Band:
        if cls.close:
            return "adjacent"
        weapon = arms.pick(table, values["who"], values.get("weapon"), cls.fits, cls.purpose)
        return min(weapon.furthest, max(weapon.nearest, BANDS[2], key=BANDS.index), key=BANDS.index)

    def held(self, table: Game) -> Weapon:
        return arms.pick(table, self.who, self.weapon, self.fits, self.purpose)

    def terms(self, table: Game, weapon: Weapon) -> list[Term]:
        terms = arms.attack_terms(table, self.who, weapon)
        if not self.close:
            too_near = ranges.bands_beyond(weapon.nearest, self.band_of(table))
            terms += [modifier(table, "Under minimum range", too_near)] * bool(too_near)
            terms += self.target_terms(table)
        return terms + [modifier(table, "Weak spot")] * self.weak

    def pool(self, table: Game, weapon: Weapon) -> pools.Pool:
        terms = self.adjusted(self.terms(table, weapon))
        return pools.Pool(
            self.who,
            arms.skill_for(weapon),
            terms,
            "attack",
            ammunition=weapon.dice,
            full_auto=self.automatic,
            calls=HIT_OR_MISS,
        )

    def _stressful(self, table: Game, weapon: Weapon) -> bool:
        return self.automatic and not weapon.mounted and stress.shakeable(table, self.who) is not None

    def preview(self, table: Game) -> Preview:
        weapon = self.held(table)
        pool, band = self.pool(table, weapon), self.band_of(table)
        dice = pools.describe(
            pool.base, pool.stress_dice(table) + self._stressful(table, weapon), weapon.dice
        )
        closing = ", so closing in first" * (self.close and band == "short")
        summary = f"= {dice} · {band.capitalize()}{closing} · {weapon.effect}"
        return Preview(tuple(self.terms(table, weapon)), offered_modifiers(table), summary)

    def run(self, table: Game) -> Outcome:
        weapon = self.held(table)
        pool, barrier = self.pool(table, weapon), None if self.close else self.barrier(table)
        arms.ready(table, self.who, weapon)
        self.open(table, self.doing)
        self.reach(table, "adjacent" if self.close else weapon.furthest, weapon.name)
        economy.spend(table, self.who, "slow")
        defending = self.declare_defence(table, close=self.close)
        if self._stressful(table, weapon):
            stress.gain(table, self.who, 1, "for full auto")
        thrown = pools.attempt(table, pool, "Attack", push=self.push)
        outcome = Outcome()
        if successes := self.after_defence(table, thrown.successes, defending, close=self.close):
            extra = successes - 1 if weapon.damage else 0
            armour = (Term("weak spot", -1),) * self.weak
            hit = harm.Hit(self.target, weapon.damage, weapon.ap, weapon.stun, extra, weapon.fire > 0, armour)
            outcome = harm.through(table, hit, barrier)
            blasts.ignite(table, table.position(self.target), weapon.fire, (self.target,))
        arms.use_up(table, self.who, weapon, thrown.ammunition, full_auto=self.automatic)
        return outcome


class Shoot(Armed):
    verb = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    help = "A slow action. Each success after the first adds 1 damage."
    purpose = "to shoot someone with"
    doing = "shoots at"

    def label(self, table: Game) -> str:
        return f"{ref(self.who)}'s shot"


class FullAuto(Armed):
    verb = "auto"
    aliases = ("full auto",)
    title = "Full auto"
    help = "A slow action, and 1 Stress. A 6 on an ammo die is a success, and uses the die up."
    key = "F"
    purpose = "with full auto and ammo dice"
    doing = "fires on full auto at"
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
    doing = "strikes at"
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
        weapon = arms.in_hand(table, values)
        return weapon is not None and weapon.use == "ranged"

    def run(self, table: Game) -> None:
        economy.spend(table, person(table, self.who).id, "quick")
        economy.update_turn(table, self.who, aimed=True)
        table.begin(f"{ref(self.who)} aims")
