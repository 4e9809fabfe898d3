"""Fire: it burns whoever enters or starts a turn in it, and spreads or dies down as the round ends."""

from tracker.core.dice.questions import Roll, show_faces
from tracker.core.engine.table import AnyTable
from tracker.core.state.board import Fire
from tracker.core.state.model import Id
from tracker.core.text.references import ref


def fire_name(table: AnyTable, key: Id) -> str:
    if table.space.has(key):
        return f"Fire in {table.space.name(key)}"
    loose = [other for other in table.board.fires if not table.space.has(other)]
    return f"Fire {loose.index(key) + 1}" if len(loose) > 1 else "The fire"


def fir_around(table: AnyTable, who: Id) -> int:
    fires = table.board.fires
    if not fires:
        return 0
    place = table.place(who)
    return max((fire.fir for fire in fires.values() if fire.id == place or who in fire.inside), default=0)


def set_fir(table: AnyTable, key: Id, fir: int) -> None:
    fires = dict(table.board.fires)
    if fir <= 0:
        fires.pop(key, None)
    else:
        fires[key] = fires[key].but(fir=fir) if key in fires else Fire(id=key, fir=fir)
    table.update_board(fires=fires)


def burn_where_standing(table: AnyTable, who: Id) -> None:
    fir = fir_around(table, who)
    if fir and table.rules.hazards.exposed(table, who):
        table.begin(f"Fire of FIR {fir} burns {ref(who)}")
        table.rules.hazards.burn(table, who, fir)


def spread(table: AnyTable) -> None:
    """Every fire rolls from the same snapshot; all die down first, and then all spread."""
    fires = list(table.board.fires.values())
    names = [fire_name(table, fire.id) for fire in fires]
    rolls = table.roll_all(
        Roll(None, f"for {name[0].lower()}{name[1:]}", f"{fire.fir}d6", pool=True)
        for fire, name in zip(fires, names, strict=True)
    )
    for fire, rolled in zip(fires, rolls, strict=True):
        set_fir(table, fire.id, fire.fir - rolled.count(1))
    for fire, name, rolled in zip(fires, names, rolls, strict=True):
        fir = fire.fir - rolled.count(1)
        table.begin(name)
        table.step(
            f"FIR {fire.fir}", text=f"rolls {show_faces(rolled.known)}; a 1 weakens it, a 6 spreads it"
        )
        if fir == 0:
            table.announce("goes out")
        else:
            table.announce(f"dies down to FIR {fir}" if fir < fire.fir else f"stays at FIR {fir}")
        if rolled.count(6) and fir <= 1:
            table.step("No spread", text="a new fire is 1 weaker than this one, which leaves it no FIR")
            continue
        for _ in range(rolled.count(6)):
            _catch(table, fire.id, fir - 1)


def _catch(table: AnyTable, source: Id, fir: int) -> None:
    space = table.space
    if not space.has(source):
        table.outcome(f"spreads next door at FIR {fir}", told="spreads")
        set_fir(table, table.new_id("fire"), fir)
        return
    around = space.neighbours(source)
    open_to_it = [place for place in around if place not in table.board.fires] or around
    if not open_to_it:
        table.step("No spread", text="there is no open way out")
        return
    place = open_to_it[0]
    if len(open_to_it) > 1:
        names = tuple((space.name(other), face) for face, other in enumerate(open_to_it, 1))
        hint = ", ".join(f"{face} {name}" for name, face in names)
        roll = Roll(None, "for where the fire spreads", f"1d{len(names)}", names=names, hint=hint)
        place = open_to_it[table.roll(roll).value - 1]
    if place not in table.board.fires or table.board.fires[place].fir < fir:
        set_fir(table, place, fir)
        table.outcome(f"spreads to {space.name(place)} at FIR {fir}", told="spreads")
    else:
        table.step(
            "No spread", text=f"{space.name(place)} already burns at FIR {table.board.fires[place].fir}"
        )
