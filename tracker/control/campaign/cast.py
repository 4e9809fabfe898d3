"""The cast: those who go from fight to fight under one id.

The open encounter has them as they are now. Leaving it hands them to the campaign, and opening an unfinished
one takes them back, so no encounter needs to know about another.
"""

from collections.abc import Collection, Iterable

from tracker.control.play.controller import Controller
from tracker.control.play.transaction import changing
from tracker.core.actions.combatants import Remove
from tracker.core.combat import conditions, rest, turns
from tracker.core.engine.hooks import Recovery
from tracker.core.engine.table import AnyTable, Table
from tracker.core.state.combatant import Combatant
from tracker.core.state.condition import Condition
from tracker.core.state.model import Id
from tracker.core.text.names import next_name

_OF_ONE_FIGHT = (
    *("at", "aboard", "cover", "hidden", "arrives", "group"),
    *("out", "owed", "last_attack", "ranges", "stance", "guarding"),
)
_DEAD = "dead"


def _lasts(table: AnyTable, condition: Condition) -> bool:
    """Whether a condition outlasts the fight. A custom one does if it has no end time."""
    kind = conditions.kind_of(table, condition.name)
    return kind.lasting if kind else condition.until is None


def carried(table: AnyTable, combatant: Combatant) -> Combatant:
    """The sheet as it leaves this fight for the next."""
    fields = {name: Combatant.model_fields[name].get_default() for name in _OF_ONE_FIGHT}
    if combatant.out.casefold() == _DEAD:
        del fields["out"]
    rested: Combatant = table.rules.sheets.between_fights(combatant)
    lasting = [c.but(until=None, source=None) for c in rested.conditions if _lasts(table, c)]
    return rested.but(**fields, conditions=lasting)


def allied_sides(table: AnyTable) -> list[str]:
    """The sides that have a player's character."""
    return list(dict.fromkeys(c.side for c in table.everyone() if c.player))


def restored(table: AnyTable, sheet: Combatant, *ways: Recovery) -> Combatant:
    """The sheet after each of these in turn, by the rules alone."""
    for how in ways:
        sheet = table.rules.sheets.recovered(sheet, how)
    return sheet


def includes(table: AnyTable, combatant: Combatant) -> bool:
    return combatant.player or combatant.id in table.campaign.cast


def members(table: AnyTable) -> dict[Id, Combatant]:
    """The cast with their current sheets. Players' characters always belong to it."""
    cast = dict(table.campaign.cast)
    if table.encounter.finished:
        return cast
    for combatant in table.everyone():
        if includes(table, combatant) and (now := carried(table, combatant)) != cast.get(combatant.id):
            cast[combatant.id] = now
    return cast


def _keep(table: AnyTable, cast: dict[Id, Combatant]) -> None:
    table.campaign = table.campaign.model_copy(update={"cast": cast})


def hand_over(table: AnyTable) -> None:
    _keep(table, members(table))


def _seat(table: AnyTable, member: Combatant) -> None:
    taken = [c.name for c in table.everyone() if c.id != member.id]
    clash = member.name.casefold() in map(str.casefold, taken)
    table.put(member.but(name=next_name(member.name, taken)) if clash else member)


def take_over(table: AnyTable) -> None:
    """Bring the encounter's cast up to date. Before it starts, the players' side all join it."""
    if not table.encounter.finished:
        _update_members(table)
    turns.sync_slots(table)


def _update_members(table: AnyTable) -> None:
    encounter, cast = table.encounter, table.campaign.cast.values()
    allied = {member.side for member in cast if member.player}
    for member in cast:
        if not table.has(member.id):
            wanted = member.side in allied and member.id not in encounter.departed
            if wanted and not (encounter.clock.started or rest.is_lost(table, member)):
                _seat(table, member)
        elif (was := carried(table, here := table.get(member.id))) != member:
            # Only what has changed is brought in, so where they stand and what they drive is kept.
            changes = {name: value for name, value in vars(member).items() if value != getattr(was, name)}
            passing = [c for c in here.conditions if not _lasts(table, c) and not member.has(c.name)]
            if "conditions" in changes:
                changes["conditions"] = (*member.conditions, *passing)
            _seat(table, here.model_copy(update=changes))


def admit(controller: Controller, who: Id) -> None:
    with changing(controller, f"adding {controller.table.get(who).name} to the cast") as table:
        _keep(table, {**table.campaign.cast, who: carried(table, table.get(who))})


def companions(table: AnyTable) -> dict[Id, bool]:
    """The allies and vehicles that could leave this fight with the party, and whether each is likely to."""
    allied = allied_sides(table)
    ridden = {c.aboard for c in table.everyone() if c.player}
    return {
        c.id: c.side in allied or c.id in ridden
        for c in table.everyone()
        if allied and not (c.player or c.arrives or c.out == "Fled" or rest.is_lost(table, c))
        if c.side in allied or table.rules.schema.kind_of(c) == "vehicle"
    }


def take_along(table: AnyTable, whom: Collection[Id]) -> None:
    """Add these `companions` to the cast, on the players' side, and drop the other allies from it."""
    cast = dict(table.campaign.cast)
    allied = allied_sides(table)
    for who in companions(table):
        sheet = table.get(who)
        if who in whom:
            cast[who] = carried(table, sheet if sheet.side in allied else sheet.but(side=allied[0]))
        elif sheet.side in allied:
            cast.pop(who, None)
    _keep(table, cast)


def bring(controller: Controller, whom: Iterable[Id]) -> None:
    with changing(controller, "bringing in the cast") as table:
        for who in (who for who in whom if not table.has(who)):
            _seat(table, table.campaign.cast[who])
            table.set(departed={key: name for key, name in table.encounter.departed.items() if key != who})


def retire(controller: Controller, whom: Collection[Id]) -> None:
    """A player's character also leaves every unfinished encounter, or they would rejoin from there."""
    campaign = controller.campaign
    for encounter in campaign.encounters:
        leaving = [c.id for c in encounter.combatants.values() if c.id in whom and c.player]
        if leaving and not encounter.finished:
            table: AnyTable = Table(controller.rules, campaign.model_copy(update={"current": encounter.id}))
            for who in leaving:
                Remove(who=who).run(table)
            turns.settle(table)
            campaign = table.result()
    cast = {who: member for who, member in campaign.cast.items() if who not in whom}
    changes = {"cast": cast, "current": controller.campaign.current}
    controller.change("retiring from the cast", campaign.model_copy(update=changes))


def recover(controller: Controller, ways: Collection[Recovery], whom: Collection[Id] | None = None) -> None:
    """Heal, repair or resupply `whom`: by default, all of the cast but the dead and the wrecked."""
    words = {"heal": "healing", "repair": "repairs", "resupply": "resupply"}
    with changing(controller, ", ".join(words[how] for how in ways)) as table:
        cast = members(table)
        if whom is None:
            whom = [who for who, member in cast.items() if not rest.is_lost(table, member)]
        for who, member in cast.items():
            if who not in whom:
                continue
            live = table.has(who) and not table.encounter.finished
            sheet = table.get(who) if live else member
            for how in ways:
                sheet = _recovered(table, sheet, how)
            if "heal" in ways and member.out:
                sheet = sheet.but(out="")
            cast[who] = carried(table, table.put(sheet) if live else sheet)
        _keep(table, cast)


def _recovered(table: AnyTable, sheet: Combatant, how: Recovery) -> Combatant:
    """Like `restored`, but keeps custom conditions, since the rules cannot say what ends them."""
    rested = restored(table, sheet, how)
    own = [c for c in sheet.conditions if c.until is None and not conditions.kind_of(table, c.name)]
    lost = [c for c in own if not rested.has(c.name)]
    return rested.but(conditions=(*rested.conditions, *lost)) if lost else rested
