"""What flamethrowers, tasers, microwavers and EMP do besides damage."""

from tracker.core.combat import conditions
from tracker.core.dice.questions import Roll
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import afflictions, checks, saves
from tracker.rules.cinematic.mechanics.hits import Tally
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import BURNING, SHUT_DOWN, knocked_out
from tracker.rules.cinematic.model.table import Game


def _shut_down(table: Game, who: Id, per_cent: int, dice: str, tally: Tally) -> None:
    sheet = table.get(who)
    if isinstance(sheet, Person) and all("EMP" in implant.guards for implant in sheet.cyberware):
        return
    if not checks.chance(table, f"Shutting down {ref(who)}", per_cent):
        return
    rolled = table.roll(Roll(None, f"for {ref(who)}'s turns shut down", dice))
    if rolled.total > 0:
        table.step(ref(who), rolled.terms, "turns shut down", about=who)
        afflictions.for_turns(table, who, SHUT_DOWN, rolled.total)
        tally.notes.append(f"shut down for {count(rolled.total, 'turn')}")


def take_effect(table: Game, who: Id, tally: Tally) -> None:
    for special in dict.fromkeys(tally.specials):
        if special == "flamethrower":
            conditions.apply(table, who, BURNING)
            tally.notes.append("alight")
            continue
        row, sheet = table.chart("stun weapons").named(special), table.get(who)
        _shut_down(table, who, row.whole("Shuts down (%)"), row.text("For turns"), tally)
        if row.cells["Stun save"] is not None and isinstance(sheet, Person) and not knocked_out(sheet):
            save = saves.stun_save(table, who, row.whole("Stun save") * tally.specials.count(special))
            tally.notes.append(saves.settle(table, [save], named=True).get(who, "shocked"))
