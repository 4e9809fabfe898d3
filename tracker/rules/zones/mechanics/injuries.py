"""Being broken, critical injuries from the GM's D66 table, and death rolls."""

from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.combat.ranges import in_sight
from tracker.core.dice.questions import Option, Roll
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.zones.mechanics import checks, stress
from tracker.rules.zones.model.combatant import Fighter, Injury, Person
from tracker.rules.zones.model.conditions import BROKEN, DEAD, DYING
from tracker.rules.zones.model.settings import Game, person

PASSES_TO_LIVE = 3
_BLANK_ROW = "Type its name from your rulebook, or leave it empty. Edit › House rules has a table to fill in."
_GRAVITY = (Option("no", "Not fatal"), Option("dying", "Dying: death rolls"), Option("dead", "Dead"))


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
        witnesses = (other for other in stress.friends(table, who) if in_sight(table, other, who))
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


def roll_criticals(table: Game, victims: Sequence[Id]) -> dict[Id, str]:
    """A D66 each. Where the table's row is blank, the GM is asked about a player's character."""
    hint = "D66: the tens die, then the units."
    asks = (
        Roll(who, "a critical injury", "2d6", kind="damage", faces_only=True, hint=hint) for who in victims
    )
    notes = {}
    for who, rolled in zip(victims, table.roll_all(asks), strict=True):
        number = "".join(map(str, rolled.faces))
        row, sheet = table.chart("injuries").named(number), person(table, who)
        name, fatal = row.text("Injury").strip(), row.text("Fatal")
        if not name and sheet.player:
            question = f"What is {sheet.ref}'s critical injury, on a D66 of {number}?"
            name = table.words(None, question, hint=_BLANK_ROW).strip()
            fatal = table.choose(None, f"Is {sheet.ref}'s injury fatal?", _GRAVITY, fatal)
        injury = Injury.model_validate(
            {
                "name": name[:120] or f"Critical injury {number}",
                "affects": row.text("Hampers") or None,
                "dice": min(9, abs(row.whole("Dice lost"))),
            }
        )
        table.update(who, injuries=(*sheet.injuries, injury))
        text = f"D66 {number} for {sheet.ref}"
        table.step("Critical", text=f"{text}: {name}" if name else text, about=who)
        if fatal == "dead":
            kill(table, who)
        elif fatal == "dying":
            conditions.apply(table, who, DYING)
        notes[who] = fatal if fatal in ("dead", "dying") else "a critical injury"
    return notes


def dying(table: Game) -> list[Person]:
    return [
        c
        for c in table.everyone()
        if isinstance(c, Person) and c.has(DYING) and DEAD not in (c.out, table.out(c.id))
    ]


def roll_for_life(table: Game, sheets: Sequence[Person]) -> None:
    """Stamina, with no stress dice and no push."""
    asked = [
        checks.Pool(
            sheet.id,
            "a death roll",
            tuple(checks.skill_terms(sheet, "Stamina")),
            "save",
            stressful=False,
            later=("Death roll", Call(verb="death roll", values={"who": sheet.id})),
            hint="Any 6 passes.",
        )
        for sheet in sheets
    ]
    table.begin(f"Death roll for {listed(sheet.ref for sheet in sheets)}")
    for sheet, pool, thrown in zip(sheets, asked, checks.throw(table, asked), strict=True):
        if thrown.owed:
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
        table.step(sheet.ref, pool.terms, f"{thrown}: {checks.successes(thrown.sixes)}", about=sheet.id)
        table.announce(f"{ref(sheet.id)} {fate}")
