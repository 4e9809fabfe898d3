"""What a phone may send."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Model

Text = Annotated[str, Field(max_length=300)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]


class Message(Model):
    do: Literal["sit", "answer", "pick", "point", "send", "take back", "end turn"]
    ticket: Text = ""
    field: Text = ""
    value: Text = ""
    spot: tuple[Coordinate, Coordinate] = (0, 0)
