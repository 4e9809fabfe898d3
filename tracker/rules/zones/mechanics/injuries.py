"""Being broken, critical injuries from the GM's D66 table, and death rolls."""

from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed, signed
from tracker.rules.zones.mechanics import checks, ranges, stress
from tracker.rules.zones.mechanics.stun import Note
from tracker.rules.zones.model.combatant import Fighter, Injury, Person
from tracker.rules.zones.model.conditions import BROKEN, DEAD, DYING
from tracker.rules.zones.model.table import Game, person

PASSES_TO_LIVE = 3
_BLANK_ROW = "Type its name from your rulebook, or leave it empty: More › Name an injury does it later."
GRAVITY = (Option("no", "Not fatal"), Option("dying", "Dying: death rolls"), Option("dead", "Dead"))


def at_health(sheet: Fighter, health: int) -> Fighter:
    """The sheet at that Health. With any Health, one who left the order broken rejoins it."""
    health = max(0, min(sheet.full_health, health))
    return sheet.but(
        damage=sheet.full_health - health, out="" if health and sheet.out == BROKEN else sheet.out
    )


def fall(table: Game, who: Id) -> None:
    """What follows when a person reaches 0 Health."""
    sheet = table.put(person(table, who).but(fright=""))
    stress.end_panic(table, who)
    if sheet.player:
        witnesses = (other for other in stress.friends(table, who) if ranges.sees(table, other, who))
        stress.frighten(table, witnesses, f"seeing {sheet.ref} broken")
    elif table.settings.broken_drop_out and not sheet.out:
        table.update(who, out=BROKEN, out_announced=True)


def kill(table: Game, who: Id) -> None:
    out = table.get(who).out
    table.update(who, conditions=(), owed=(), death_rolls=0, fright="", out="" if out == BROKEN else out)
    conditions.apply(table, who, DEAD)


def stabilise(table: Game, who: Id) -> None:
    conditions.remove(table, who, DYING)
    table.update(who, death_rolls=0)


def roll_criticals(table: Game, victims: Sequence[Id], rows_on: int = 0) -> dict[Id, Note]:
    """Roll a D66 for each victim's injury. For a player's character, the GM is asked to fill a blank row."""
    hint = "D66: the tens die, then the units."
    asks = (
        Roll(who, "a critical injury", "2d6", kind="damage", faces_only=True, hint=hint) for who in victims
    )
    notes = {}
    for who, rolled in zip(victims, table.roll_all(asks), strict=True):
        number = "".join(map(str, rolled.faces))
        if rows_on:
            numbers = [row.text("D66") for row in table.chart("injuries").rows]
            moved = numbers[max(0, min(len(numbers) - 1, numbers.index(number) + rows_on))]
            table.step("Modifier", text=f"{signed(rows_on)} rows, from {number} to {moved}", about=who)
            number = moved
        row, sheet = table.chart("injuries").named(number), person(table, who)
        name, fatal = row.text("Injury").strip(), row.text("Fatal")
        if not name and sheet.player:
            question = f"What is {sheet.ref}'s critical injury, on a D66 of {number}?"
            name = table.words(None, question, hint=_BLANK_ROW).strip()
            fatal = table.choose(None, f"Is {sheet.ref}'s injury fatal?", GRAVITY, fatal)
        injury = Injury.model_validate(
            {
                "name": name[:120] or f"Critical injury {number}",
                "unnamed": not name,
                "affects": row.text("Hampers") or None,
                "dice": min(9, abs(row.whole("Dice lost"))),
            }
        )
        table.update(who, injuries=(*sheet.injuries, injury))
        text = f"D66 {number} for {sheet.ref}"
        table.step("Critical", text=f"{text}: {name}" if name else text, about=who)
        set_gravity(table, who, fatal)
        notes[who] = Note(fatal, tally=fatal) if fatal in ("dead", "dying") else Note("a critical injury")
    return notes


def set_gravity(table: Game, who: Id, fatal: str) -> None:
    """`fatal` is one of the injury table's three values."""
    if fatal == "dead":
        kill(table, who)
    elif fatal == "dying":
        conditions.apply(table, who, DYING)


def dying(table: Game) -> list[Person]:
    return [
        c
        for c in table.everyone()
        if isinstance(c, Person) and c.has(DYING) and DEAD not in (c.out, table.out(c.id))
    ]


def death_pool(sheet: Person) -> checks.Pool:
    """Stamina, with no stress dice and no push."""
    later = ("Death roll", Call(verb="death roll", values={"who": sheet.id}))
    terms = tuple(checks.skill_terms(sheet, "Stamina"))
    return checks.Pool(sheet.id, "a death roll", terms, "save", stress=0, later=later, hint="Any 6 passes.")


def roll_for_life(table: Game, pools: Sequence[checks.Pool]) -> None:
    """The rolls are asked for in one list, and logged in one entry."""
    table.begin(f"Death roll for {listed(ref(pool.who) for pool in pools)}")
    for pool, thrown in zip(pools, checks.throw(table, pools), strict=True):
        sheet = person(table, pool.who)
        if thrown.owed:
            table.announce(f"{sheet.ref} owes it")
            continue
        passes = sheet.death_rolls + 1
        if not thrown.sixes:
            kill(table, sheet.id)
            fate = "dies"
        elif passes >= PASSES_TO_LIVE:
            stabilise(table, sheet.id)
            fate = "is stable"
        else:
            table.update(sheet.id, death_rolls=passes)
            fate = f"holds on ({passes} of {PASSES_TO_LIVE})"
        checks.log_roll(table, sheet.ref, pool, thrown, checks.successes(thrown.sixes))
        table.announce(f"{sheet.ref} {fate}" if len(pools) > 1 else fate)
