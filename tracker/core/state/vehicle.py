"""What a vehicle has in every rule set that has them. How it is damaged is each rule set's own."""

from typing import Annotated

from pydantic import Field

from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id


class BaseVehicle(Combatant):
    heading: Annotated[int, Field(ge=0, lt=360)] | None = None
    """Degrees clockwise from the top of the map. None until it is turned or driven."""
    seats: Annotated[
        int | None, Field(title="Seats", description="With the driver's. Blank for no limit.", ge=1, le=999)
    ] = None
    driver: Id | None = None
