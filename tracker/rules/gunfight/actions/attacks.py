"""Single shots, bursts, full auto and melee."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from tracker.core.actions.common import BaseAttack, without
from tracker.core.combat.checks import call_text
from tracker.core.combat.ranges import GivenRange, band_pick
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import HIT_OR_MISS, Roll
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Values
from tracker.core.state.log import Term, total
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.gunfight.mechanics import action_costs, attack, checks, damage, ranges, weapons
from tracker.rules.gunfight.model.combatant import BANDS, Band, Unit
from tracker.rules.gunfight.model.conditions import ASLEEP
from tracker.rules.gunfight.model.gear import Mode, Weapon
from tracker.rules.gunfight.model.table import Game


class Attack(BaseAttack):
    def attacker(self, table: Game) -> Unit:
        self.refuse_own_target()
        return table.get(self.who)


class Gunfire(Attack):
    mode: ClassVar[Mode]
    weapon: WeaponChoice = None
    band: Annotated[Band | None, band_pick(BANDS), Field(title="Range band")] = None
    range: GivenRange = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        gun = weapons.gun_picked(table, values)
        return gun is not None and cls.mode in gun.modes

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), band=not cls.off_map(table, values))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        if not table.has(values.get("target")):
            return {"band": "close"}
        feet = ranges.feet_to(table, values["who"], values["target"], values.get("range"))
        return {"band": ranges.band_at(table, feet)}

    def feet(self, table: Game) -> float:
        return ranges.feet_to(table, self.who, self.target, self.range, self.band)

    def preview(self, table: Game) -> Preview:
        unit = self.attacker(table)
        gun = weapons.gun_of(unit, self.weapon)
        terms = attack.hit_terms(table, self.who, self.target, gun, self.feet(table))
        summary = f"= {total(self.adjusted(terms))} against {attack.visibility(table.get(self.target))}"
        summary += f", {count(attack.rounds_for(table, gun, self.mode), 'round')}"
        summary += attack.cover_note(table, self.who, self.target, self.adjusted(terms))
        offered = tuple(term for term in attack.situations(table) if term not in terms)
        return Preview(terms, offered, summary + weapons.switch_note(unit, gun))

    def trial(self, table: Game) -> Outcome:
        """With the gun already in hand, the Hit Roll is the first die, whose odds are exact."""
        table.update(self.who, active=weapons.gun_of(table.get(self.who), self.weapon).name)
        return self.run(table)

    def run(self, table: Game) -> Outcome:
        unit, feet = self.attacker(table), self.feet(table)
        gun = weapons.gun_of(unit, self.weapon)
        terms = self.adjusted(attack.hit_terms(table, self.who, self.target, gun, feet))
        shot = attack.Shot(self.who, self.target, gun, self.mode, feet, terms)
        attack.prepare(table, shot)
        return attack.fire(table, shot, "from overwatch" if action_costs.watching(table, unit) else "")


class Shoot(Gunfire):
    verb = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    undo_label = "{who}'s shot"
    help = "A single shot, for one action."
    key = "S"
    mode = "single"


class Burst(Gunfire):
    verb = "burst"
    aliases = ("bursts",)
    title = "Burst"
    help = "Three rounds for one action. Each that hits has its own AP Check and damage."
    key = "B"
    mode = "burst"


class FullAuto(Gunfire):
    verb = "auto"
    aliases = ("full auto",)
    title = "Full auto"
    help = "Five rounds for both actions. Each that hits has its own AP Check and damage."
    key = "F"
    mode = "full auto"


class Brawl(Attack):
    """Dexterity against Dexterity, and the attacker wins a tie."""

    def blade(self, unit: Unit) -> Weapon | None:
        return None

    def preview(self, table: Game) -> Preview:
        unit = self.attacker(table)
        terms, defence = checks.stat_terms(unit, "dexterity"), self._defence(table)
        summary = f"= {total(self.adjusted(terms))} against {total(defence)} and a d10"
        return Preview(terms, attack.situations(table), summary + weapons.switch_note(unit, self.blade(unit)))

    def run(self, table: Game) -> Outcome:
        unit = self.attacker(table)
        weapon = self.blade(unit)
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        attack.declare(table, self.who, weapon)
        table.begin(
            f"{unit.ref} attacks {ref(self.target)} " + (f"with the {weapon.name}" if weapon else "unarmed")
        )
        if not self._lands(table, unit):
            table.outcome("miss", told="a miss")
            return Outcome()
        table.announce("hit")
        dealt = damage.roll_damage(table, self.who, weapon.damage if weapon else unit.unarmed)
        return damage.lose_health(table, self.target, dealt)

    def _defence(self, table: Game) -> tuple[Term, ...]:
        """The defender's terms; none for someone who is asleep or out of the fight."""
        target = table.get(self.target)
        return () if target.has(ASLEEP) or table.out(self.target) else checks.stat_terms(target, "dexterity")

    def _lands(self, table: Game, unit: Unit) -> bool:
        terms = self.adjusted(checks.stat_terms(unit, "dexterity"))
        dodge = self._defence(table)
        blow, defence = table.roll_all(
            [
                Roll(self.who, "to hit", kind="attack", terms=terms, calls=HIT_OR_MISS),
                Roll(self.target, "to defend", kind="defence", terms=dodge, unless_called=True),
            ]
        )
        if blow.called is not None:
            table.step("Attack", text=call_text(blow), about=self.who)
            return blow.called
        margin = blow.total - defence.total
        verdict = "hits" if margin > 0 else "misses"
        if margin == 0:
            verdict = "a tie goes to the attacker"
        table.step("Attack", blow.terms, verdict, about=self.who)
        table.step("Defence", defence.terms, about=self.target)
        return margin >= 0


class Melee(Brawl):
    verb = "melee"
    aliases = ("strike", "strikes")
    title = "Melee"
    help = "Dexterity against Dexterity, within 5 ft. Armour does not help."
    key = "S"
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return weapons.gun_picked(table, values) is None

    def blade(self, unit: Unit) -> Weapon | None:
        """The melee weapon used; None, for fists, if it is a gun."""
        weapon = weapons.carried(unit, self.weapon) if self.weapon else unit.in_hand
        return None if weapon is None or weapon.gun else weapon


class Punch(Brawl):
    verb = "punch"
    aliases = ("punches", "unarmed")
    title = "Melee, unarmed"
    help = "A fist or a gun butt, without switching weapons."
    shown = "more"
    key = "U"


ACTIONS = (Shoot, Burst, FullAuto, Melee, Punch)
