"""The house-rule settings."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Model


class Settings(Model):
    base_dice: Annotated[
        Literal["2d6", "3d6", "1d10", "2d10", "1d20"],
        Field(title="Base dice", description="Each bonus or penalty die adds one more of the same kind."),
    ] = "2d6"
    reaction_needs_action: Annotated[
        bool, Field(title="A reaction also uses an action", description="Otherwise the reaction is enough.")
    ] = True
    attack_penalty_grows: Annotated[
        bool,
        Field(
            title="The third attack takes two penalty dice", description="Otherwise one, as the second does."
        ),
    ] = False
    count_ammunition: Annotated[
        bool,
        Field(title="Count ammunition", description="Each shot is counted, and a reload takes an action."),
    ] = False
    offer_reactions: Annotated[
        Literal["everyone", "players only"],
        Field(
            title="Offer reactions to", description="With players only, opponents never parry, catch or dive."
        ),
    ] = "everyone"
