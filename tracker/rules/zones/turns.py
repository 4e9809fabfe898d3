"""The turn hooks: initiative cards, missed turns, and death rolls as the round ends."""

from collections.abc import Sequence

from tracker.core.combat import conditions, fire, turns
from tracker.core.combat.turn_state import reset_turns, update_turn
from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import injuries, stress
from tracker.rules.zones.model.combatant import ACTIONS_A_ROUND, Fighter, Turn, Vehicle
from tracker.rules.zones.model.conditions import (
    AMBUSHING,
    FREEZE,
    HESITANT,
    LOSES_TURN,
    STUNNED,
    SURPRISE,
    incapacitated,
)
from tracker.rules.zones.model.table import Game, person_or_none

CARDS = 10


class ZonesTurns(TurnRules[Fighter, Game]):
    low_first = True
    can_delay = False

    def turns_of(self, combatant: Fighter) -> int:
        """A vehicle acts through those aboard, unless it has a crew of its own."""
        return int(combatant.crew_dice > 0) if isinstance(combatant, Vehicle) else combatant.speed

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> list[int]:
        """Deals from the cards that nobody holds. The deck grows if ten are too few."""
        live = [slot for slot in table.encounter.order if turns.standing(table, slot)]
        held = {slot.initiative for slot in live}
        deck = [card for card in range(1, max(CARDS, len(live)) + 1) if card not in held]
        leaders = {slot.id: table.get(turns.leader(table, slot)) for slot in slots}
        cards: dict[Id, int] = {}
        for name, end in ((SURPRISE, 0), (AMBUSHING, 0), (HESITANT, -1)):
            # One card each: a fast creature draws the rest of its own.
            served = {leaders[key].id for key in cards}
            for key, sheet in leaders.items():
                if sheet.has(name) and sheet.id not in served:
                    served.add(sheet.id)
                    cards[key] = deck.pop(end)
        rest = [key for key in leaders if key not in cards]
        cards |= zip(
            rest, table.draw([leaders[key].id for key in rest], "an initiative card", deck), strict=True
        )
        in_order = sorted(slots, key=lambda slot: cards[slot.id])
        table.step(
            "Cards", text=", ".join(f"{turns.slot_name(table, slot)} {cards[slot.id]}" for slot in in_order)
        )
        return [cards[slot.id] for slot in slots]

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.redraw

    def has_acted(self, table: Game, who: Id) -> bool:
        return table.get(who).turn.used > 0

    def cannot_act(self, table: Game, who: Id) -> str:
        """The broken can still crawl, which takes no button."""
        sheet = table.get(who)
        if reason := incapacitated(sheet):
            return reason
        if sheet.turn.missing:
            return "loses this turn"
        return "" if sheet.health else "broken, and can only crawl"

    def begin_round(self, table: Game) -> None:
        reset_turns(table, Turn())
        for sheet in table.fighting():
            # A vehicle with no turn of its own still burns.
            if not self.turns_of(sheet):
                fire.burn_where_standing(table, sheet.id)

    def begin_acting(self, table: Game, who: Id) -> None:
        sheet = table.get(who)
        if sheet.has(STUNNED) or sheet.has(LOSES_TURN):
            update_turn(table, who, missing=True)
            misses = "is stunned and misses" if sheet.has(STUNNED) else "misses"
            table.begin(f"{sheet.ref} {misses} this turn")
        stress.notice_creatures(table, who)

    def end_acting(self, table: Game, who: Id) -> None:
        if table.get(who).turn.missing:
            _count_missed_turn(table, who)
        if any(who in slot.members and slot.state == "waiting" for slot in table.encounter.order):
            table.update(who, turn=Turn())
        if (sheet := person_or_none(table, who)) and sheet.fright:
            table.update(who, fright="")

    def end_round(self, table: Game) -> None:
        if due := [injuries.death_pool(sheet) for sheet in injuries.dying(table) if not sheet.left_to_player]:
            injuries.roll_for_life(table, due)


def _count_missed_turn(table: Game, who: Id) -> None:
    update_turn(table, who, missing=False, used=ACTIONS_A_ROUND)
    conditions.remove(table, who, LOSES_TURN)
    conditions.remove(table, who, FREEZE)
    stun = table.get(who).condition(STUNNED)
    # A stun that the GM gave an end of its own runs out by the clock.
    if stun and stun.until is None:
        conditions.remove(table, who, STUNNED)
        if stun.level > 1:
            conditions.apply(table, who, STUNNED, level=stun.level - 1)
        else:
            table.begin(f"{ref(who)} is no longer stunned")
