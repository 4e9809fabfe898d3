"""The house-rule settings."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Model


class Settings(Model):
    low_obstacles_hide: Annotated[
        Literal["mortally wounded", "badly wounded too"],
        Field(title="Low obstacles hide the", description="The rules say both."),
    ] = "mortally wounded"
    half_rounds_up: Annotated[
        bool, Field(title="Half Strength rounds up", description="For a blow without a melee weapon.")
    ] = False
    medic_ignores_wounds: Annotated[
        bool,
        Field(
            title="A medic's wounds count only when healing themself",
            description="Otherwise they count whoever the patient is.",
        ),
    ] = False
    open_orders: Annotated[
        bool,
        Field(
            title="Show every side's orders in this window",
            description="For a GM who enters them all. The players' screen still shows none.",
        ),
    ] = False
    strict: Annotated[
        bool,
        Field(
            title="Strict, for two players with no GM",
            description="Orders past the rules are refused, and each side reads only its own sheets.",
        ),
    ] = False
