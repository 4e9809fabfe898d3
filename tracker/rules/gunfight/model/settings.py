"""The house-rule settings."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Model


class Settings(Model):
    roll_each_round: Annotated[
        bool,
        Field(
            title="Each round fired has its own Hit Roll",
            description="Otherwise one roll decides a whole burst.",
        ),
    ] = False
    armour_fails_at_once: Annotated[
        bool,
        Field(
            title="Armour can fail in the middle of a burst",
            description="Otherwise armour worn to Durability 0 holds until the action is over.",
        ),
    ] = False
    fracture_hurts: Annotated[Literal["once a turn", "each move"], Field(title="A Fracture hurts")] = (
        "once a turn"
    )
    reroll_initiative: Annotated[bool, Field(title="Make Reaction Checks again each round")] = False
