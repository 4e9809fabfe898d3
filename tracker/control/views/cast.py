"""The rows of the list of the cast."""

from tracker.control.campaign import cast
from tracker.control.play.corrections import state_in_words
from tracker.core.combat import rest
from tracker.core.engine.table import AnyTable, Table
from tracker.core.state.model import Id


def cast_rows(table: AnyTable) -> dict[Id, tuple[str, ...]]:
    """Each member's name, whether they are in the open encounter, their state, healing and weapons."""
    members = cast.members(table)
    # A rule set describes a sheet where it sits, so seat them all at a spare table.
    spare: AnyTable = Table(table.rules, table.campaign)
    spare.encounter = table.rules.new_encounter("", "Cast").model_copy(update={"combatants": members})
    return {
        who: (
            member.name,
            "yes" if table.has(who) else "no",
            state_in_words(spare, who, " · "),
            rest.outlook(spare, member),
            ", ".join(weapon.label for weapon in spare.rules.presenter.weapons(spare, who)),
        )
        for who, member in members.items()
    }
