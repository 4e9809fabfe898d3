"""The house-rule settings."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Model


class Settings(Model):
    redraw: Annotated[bool, Field(title="Draw new initiative cards each round")] = True
    defence_asked: Annotated[
        Literal["players", "everyone", "nobody"],
        Field(title="Ask about dodging and defending", description="For the rest, tick it in the attack."),
    ] = "players"
    anyone_pushes: Annotated[bool, Field(title="Non-player characters can push")] = False
    broken_drop_out: Annotated[bool, Field(title="Broken non-player characters leave the order")] = True
    damage_stresses: Annotated[bool, Field(title="Taking damage adds 1 Stress")] = False
    inches: Annotated[
        bool,
        Field(title="Measure in tabletop inches", description="Outdoors, each six inches is then a zone."),
    ] = False
