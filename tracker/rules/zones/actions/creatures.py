"""A creature's attack, from its own D6 table."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat import conditions
from tracker.core.dice.questions import HIT_OR_MISS, Option, Roll
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs, checks, ranges, stress
from tracker.rules.zones.mechanics.attack import TargetedAttack
from tracker.rules.zones.model.combatant import Creature
from tracker.rules.zones.model.gear import Signature, Weapon
from tracker.rules.zones.model.table import Game, offered_modifiers

_FACES = ("1", "2", "3", "4", "5", "6")


def _attacks(table: Game, values: Values) -> list[Option]:
    sheet = table.get(values["who"])
    attacks = sheet.attacks if isinstance(sheet, Creature) else ()
    return [Option(face, f"{face} {attack.name}") for face, attack in zip(_FACES, attacks, strict=False)]


class CreatureAttack(TargetedAttack):
    verb = "attack"
    aliases = ("attacks",)
    words = ("target", "face")
    title = "Attack"
    help = "A slow action. A D6 picks the attack from its table, unless you do."
    face: Annotated[str | None, Pick(_attacks), Field(title="Attack", description="Blank rolls the D6.")] = (
        None
    )
    dodge: Annotated[bool, Field(title="Target defends", description="It costs them a quick action.")] = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return isinstance(table.get(values["who"]), Creature)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), push=True, stress=True)

    def _creature(self, table: Game) -> Creature:
        sheet = table.get(self.who)
        if not isinstance(sheet, Creature):
            raise Refusal(f"{sheet.ref} has no attack table. People shoot, strike or throw.")
        if self.face not in (None, *_FACES):
            raise Refusal("An attack table runs from 1 to 6.")
        return sheet

    def _terms(self, table: Game, attack: Signature | None) -> list[Term]:
        own = [Term(attack.name, attack.dice)] if attack else []
        from_afar = self.target_terms(table) if attack and attack.reach != "adjacent" else []
        return [*own, *conditions.terms(table.get(self.who), "all", "attack"), *from_afar]

    def preview(self, table: Game) -> Preview:
        attacks = self._creature(table).attacks
        attack = attacks[int(self.face) - 1] if self.face else None
        summary = (
            f"{self.band_of(table).capitalize()} · {attack.effect if attack else 'a D6 picks the attack'}"
        )
        return Preview(tuple(self._terms(table, attack)), offered_modifiers(table), summary)

    def run(self, table: Game) -> Outcome:
        attacks = self._creature(table).attacks
        self.begin_entry(table, f"{ref(self.who)} attacks {ref(self.target)}")
        action_costs.warn_if_unable(table, self.who, "slow")
        asked = Roll(self.who, "on its attack table", "1d6", kind="attack", faces_only=True)
        face = int(self.face) if self.face else table.roll(asked).value
        attack = attacks[face - 1]
        table.reword(-1, f"{ref(self.who)} attacks {ref(self.target)} with {attack.name}")
        table.step("Table", text=f"{'chosen' if self.face else 'd6'} {face}: {attack.name}, {attack.effect}")
        terms = self.adjusted(self._terms(table, attack))
        pool = checks.Pool(self.who, attack.name, terms, "attack", calls=HIT_OR_MISS) if attack.dice else None
        return self.but(face=str(face)).resolve(table, attack.weapon, pool)

    def _chosen(self, table: Game) -> Signature:
        return self._creature(table).attacks[_FACES.index(self.face)]

    def reach(self, table: Game, weapon: Weapon) -> None:
        """An attack that only frightens needs sight, but works at any range."""
        if (attack := self._chosen(table)).dice or attack.harmful:
            super().reach(table, weapon)
        else:
            ranges.warn_if_walled_off(table, self.who, self.target)

    def land(self, table: Game, weapon: Weapon, successes: int) -> Outcome:
        attack = self._chosen(table)
        if not (attack.harmful and self.hit(table, weapon, successes).stopped_by_cover):
            if attack.note:
                table.step("Also", text=attack.note)
            if attack.panic:
                stress.frighten(table, [self.target], f"{ref(self.who)}'s {attack.name}")
        return super().land(table, weapon, successes) if attack.harmful else Outcome(hit=True)
