"""A campaign's encounters: making, arranging, opening, finishing and resetting them. Each is one undo."""

import random
from collections.abc import Collection

from tracker.control.campaign import cast
from tracker.control.play.controller import Controller
from tracker.core.actions.combatants import blank_copy
from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import Refusal, refusing_invalid
from tracker.core.state.campaign import AnyCampaign, AnyEncounter, Clock, Setup
from tracker.core.state.model import Id
from tracker.core.text.names import next_name
from tracker.storage.campaign import integrity


def status(encounter: AnyEncounter) -> str:
    if encounter.finished:
        return "Finished"
    return f"Round {encounter.clock.round}" if encounter.clock.started else "Prepared"


def _find(campaign: AnyCampaign, key: Id) -> AnyEncounter:
    return next(encounter for encounter in campaign.encounters if encounter.id == key)


def _table(controller: Controller, campaign: AnyCampaign, key: Id) -> AnyTable:
    opened = campaign.model_copy(update={"current": key})
    integrity.check_sheets(opened)
    return Table(controller.rules, opened)


def _left(controller: Controller) -> AnyCampaign:
    """The campaign, with the cast as the open encounter has them."""
    if controller.pending:
        raise controller.busy()
    table: AnyTable = Table(controller.rules, controller.campaign)
    cast.hand_over(table)
    return table.campaign


def _opened(controller: Controller, campaign: AnyCampaign, key: Id) -> AnyCampaign:
    table = _table(controller, campaign, key)
    cast.take_over(table)
    return table.campaign.with_encounter(table.encounter)


def _inserted(campaign: AnyCampaign, encounter: AnyEncounter, index: int) -> AnyCampaign:
    others = [other for other in campaign.encounters if other.id != encounter.id]
    return campaign.model_copy(update={"encounters": (*others[:index], encounter, *others[index:])})


def _with_new(controller: Controller, campaign: AnyCampaign, name: str) -> AnyCampaign:
    table: AnyTable = Table(controller.rules, campaign)
    taken = [encounter.name for encounter in campaign.encounters]
    name = next_name(name.strip()[:120] or f"Encounter {len(taken) + 1}", taken)
    fresh = controller.rules.new_encounter(table.new_id("e"), name)
    return _opened(controller, _inserted(table.campaign, fresh, len(taken)), fresh.id)


def create(controller: Controller, name: str = "") -> None:
    controller.change("making an encounter", _with_new(controller, _left(controller), name))


def switch(controller: Controller, key: Id) -> None:
    if key != controller.campaign.current:
        label = f"opening {_find(controller.campaign, key).name}"
        controller.change(label, _opened(controller, _left(controller), key))


def describe(controller: Controller, key: Id, **changes: str) -> None:
    """Change its name or notes."""
    encounter = _find(controller.campaign, key)
    with refusing_invalid():
        changed = encounter.but(**changes)
    label = f"renaming {encounter.name}" if "name" in changes else f"the notes of {encounter.name}"
    controller.change(label, controller.campaign.with_encounter(changed))


def rename_campaign(controller: Controller, name: str) -> None:
    with refusing_invalid():
        controller.change("renaming the campaign", controller.campaign.but(name=name))


def move(controller: Controller, key: Id, index: int) -> None:
    encounter = _find(controller.campaign, key)
    controller.change(f"moving {encounter.name}", _inserted(controller.campaign, encounter, max(0, index)))


def delete(controller: Controller, key: Id) -> None:
    campaign = _left(controller)
    gone, kept = _find(campaign, key), tuple(e for e in campaign.encounters if e.id != key)
    if not kept:
        raise Refusal("A campaign needs one encounter. Make another first.")
    if key == campaign.current:
        campaign = _opened(controller, campaign, kept[max(0, campaign.encounters.index(gone) - 1)].id)
    kept = tuple(e for e in campaign.encounters if e.id != key)
    controller.change(f"deleting {gone.name}", campaign.model_copy(update={"encounters": kept}))


def _as_prepared(table: AnyTable) -> AnyEncounter:
    encounter = table.encounter
    if encounter.prepared:
        parts = {name: getattr(encounter.prepared, name) for name in Setup.model_fields}
    elif encounter.clock.started:
        # Its start was not recorded, so the nearest thing is a rested opposition where they now stand.
        fresh = {
            c.id: cast.carried(table, c).but(at=c.at)
            if cast.includes(table, c)
            else table.rules.schema.combatant.validate_python(blank_copy(table, c) | {"id": c.id, "at": c.at})
            for c in table.everyone()
        }
        board = encounter.board.but(fires={}, clouds={}, landings=())
        parts = {"order": (), "combatants": fresh, "board": board, "scene": table.rules.schema.scene_type()}
    else:
        parts = {"combatants": encounter.combatants}
    departed = {who: name for who, name in encounter.departed.items() if who not in parts["combatants"]}
    anew = {"clock": Clock(), "log": (), "prepared": None, "finished": False, "seed": random.getrandbits(48)}
    return encounter.model_copy(update={**parts, **anew, "departed": departed, "shown_early": False})


def reset(controller: Controller, key: Id) -> None:
    """Put an encounter back as prepared, with those of the cast who have not changed since it."""
    table = _table(controller, _left(controller), key)
    fresh, members = _as_prepared(table), dict(table.campaign.cast)
    for who, member in members.items():
        if who in fresh.combatants and table.has(who) and cast.carried(table, table.get(who)) == member:
            members[who] = cast.carried(table, fresh.combatants[who])
    campaign = table.campaign.with_encounter(fresh).model_copy(update={"cast": members})
    controller.change(f"resetting {fresh.name}", _opened(controller, campaign, key))


def duplicate(controller: Controller, key: Id) -> None:
    """A copy as it was prepared, opened next to the original."""
    table = _table(controller, _left(controller), key)
    original, listed = table.encounter, table.campaign.encounters
    name = next_name(original.name, (encounter.name for encounter in listed))
    copy = _as_prepared(table).model_copy(update={"id": table.new_id("e"), "name": name})
    campaign = _inserted(table.campaign, copy, listed.index(original) + 1)
    controller.change(f"duplicating {original.name}", _opened(controller, campaign, copy.id))


def finish(controller: Controller, along: Collection[Id] | None = None) -> None:
    """Close the open encounter's record, and open the next that is unfinished, or a new one.

    `along` says which of the cast's `companions` go with the party.
    """
    table: AnyTable = Table(controller.rules, _left(controller))
    if table.encounter.finished:
        raise Refusal(f"{table.encounter.name} is already finished.")
    if along is not None:
        cast.take_along(table, along)
    table.begin("The fight is over")
    table.set(finished=True)
    campaign = table.result()
    at = campaign.encounters.index(campaign.encounter)
    following = next((e for e in campaign.encounters[at:] if not e.finished), None)
    if following:
        campaign = _opened(controller, campaign, following.id)
    else:
        campaign = _with_new(controller, campaign, "")
    controller.change(f"finishing {table.encounter.name}", campaign)


def reopen(controller: Controller, key: Id) -> None:
    campaign = _left(controller)
    encounter = _find(campaign, key).model_copy(update={"finished": False})
    controller.change(
        f"reopening {encounter.name}", _opened(controller, campaign.with_encounter(encounter), key)
    )
