"""The panic roll, and what each result does."""

from tracker.core.actions.map_tools import new_cover
from tracker.core.combat import conditions, movement
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import ConditionKind, Preview
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import signed
from tracker.rules.zones.mechanics import ranges, stress, supplies, weapons
from tracker.rules.zones.model.conditions import (
    CATATONIC,
    FLEE,
    FREEZE,
    FRENZY,
    LOSE_ITEM,
    LOSES_TURN,
    PANIC_EFFECTS,
    SCREAM,
    SEEK_COVER,
    SPOOKED,
    TWITCHY,
)
from tracker.rules.zones.model.gear import UNARMED
from tracker.rules.zones.model.table import Game, people, person


def _friends_here(table: Game, who: Id) -> list[Id]:
    return [other for other in stress.friends(table, who) if ranges.share_a_zone(table, who, other)]


def _result(table: Game, who: Id, total: int) -> tuple[str, list[str]]:
    """The panic table's result, and each reason why it is not the row that was rolled."""
    chart, sheet = table.chart("panic"), table.get(who)
    results, rolled = [row.text("Result") for row in chart.rows], chart.at(total).text("Result")
    onwards = results[results.index(rolled) :]
    result = next((name for name in onwards if not sheet.has(name)), onwards[-1])
    changes = [] if result == rolled else [f"they already have {rolled}, so it moves up to {result}"]
    zone = table.board.zones.get(table.place(who) or "")
    if zone and result == FLEE and not table.space.neighbours(zone.id):
        return CATATONIC, [*changes, "there is nowhere to flee to"]
    exposed = zone and not zone.indoors and result == SEEK_COVER
    if exposed and not any(
        table.space.place_at(c.at) == table.place(who) for c in table.board.covers.values()
    ):
        return SCREAM, [*changes, "there is no cover to seek"]
    return result, changes


def _effect_of(kind: ConditionKind) -> str:
    return f"{PANIC_EFFECTS[kind.name]}." if kind.name in PANIC_EFFECTS else kind.help


def _twitch(table: Game, who: Id) -> None:
    if options := supplies.stocked(table, {"who": who}):
        supplies.consume(
            table, who, table.choose(who, f"What does {ref(who)} make a supply roll for?", options)
        )
    else:
        supplies.roll_supply(table, who)


def _drop(table: Game, who: Id) -> None:
    weapon = weapons.carried(person(table, who))[0]
    if weapon is not UNARMED:
        weapons.change(table, who, weapon.name, dropped=True)
        table.announce(f"drops the {weapon.name}")


def _dive(table: Game, who: Id) -> None:
    held = movement.cover_used(table, who)
    if held is None or held.level != "full":
        movement.leave_cover(table, who)
        cover = new_cover(table, None, None).but(level="full")
        movement.put_cover(table, cover)
        table.update(who, cover=cover.id)


def _flee(table: Game, who: Id) -> None:
    for friend in _friends_here(table, who):
        stress.gain(table, friend, 1, "for being left behind")
    if (place := table.place(who)) is None:
        return
    dangers = {table.place(c.id) for c in table.fighting() if c.side != table.get(who).side}
    ways = sorted(table.space.neighbours(place), key=lambda way: way in dangers or way in table.board.fires)
    way = table.choose(
        who, f"Where does {ref(who)} run?", [Option(way, table.space.name(way)) for way in ways]
    )
    table.outcome(f"runs to {table.space.name(way)}", told="runs")
    movement.walk(table, who, [movement.free_spot(table, who, table.space.centre(way))])


def _suffer(table: Game, who: Id, result: str) -> None:
    conditions.apply(table, who, result)
    if not table.get(who).player:
        for sheet in people(table):
            if sheet.player and ranges.known_zones(table, who, sheet.id) == 0:
                stress.gain(table, sheet.id, 1, "for the panic beside them")
    if result == SPOOKED:
        stress.gain(table, who, 1, "for being spooked")
    if result in (FREEZE, SEEK_COVER, SCREAM):
        conditions.apply(table, who, LOSES_TURN)
    if result in (SEEK_COVER, SCREAM, FLEE):
        stress.gain(table, who, -1, "for letting it out")
    if result in (SCREAM, FRENZY):
        stress.frighten(table, _friends_here(table, who), f"{ref(who)}'s {result.lower()}")
    if effect := {TWITCHY: _twitch, LOSE_ITEM: _drop, SEEK_COVER: _dive, FLEE: _flee}.get(result):
        effect(table, who)


class Panic(Rolling):
    verb = "panic"
    aliases = ("panics",)
    title = "Panic roll"
    help = "D6 + Stress − Resolve."
    group = "Rolls"
    previewed = True

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return stress.shakeable(table, values["who"]) is not None

    def preview(self, table: Game) -> Preview:
        terms = stress.nerve_terms(person(table, self.who))
        return Preview(terms, summary=f"= d6 {signed(total(self.adjusted(terms)))}; higher is worse")

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if stress.shakeable(table, self.who) is None:
            raise Refusal(f"{sheet.ref} is {'an android' if sheet.android else 'broken'}, and cannot panic.")
        table.begin(f"{sheet.ref} rolls for panic")
        rolled = table.roll(
            Roll(self.who, "for panic", "1d6", kind="save", terms=self.adjusted(stress.nerve_terms(sheet)))
        )
        table.update(self.who, fright="")
        result, changes = _result(table, self.who, rolled.total)
        kind = conditions.kind_of(table, result)
        effect = _effect_of(kind) if kind else "no effect"
        table.step("Panic", rolled.terms, "; ".join([*changes, effect]), about=self.who)
        table.announce(result)
        if kind:
            _suffer(table, self.who, result)
