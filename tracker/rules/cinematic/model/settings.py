"""The house-rule settings."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Model


class Settings(Model):
    reroll_initiative: Annotated[bool, Field(title="Roll initiative again each turn")] = True
    equal_passes: Annotated[
        bool, Field(title="A save passes on equal", description="Otherwise it must roll under.")
    ] = False
    death_saves: Annotated[Literal["each round", "each turn"], Field(title="Death saves come")] = "each round"
    head_doubling: Annotated[
        Literal["after armour", "before armour", "after BTM"], Field(title="Head damage doubles")
    ] = "after armour"
    staged_penetration: Annotated[bool, Field(title="Armour loses 1 SP to a hit that gets through")] = True
    layer_ev: Annotated[bool, Field(title="A second layer adds 1 EV, and a third 2 more")] = True
    weapon_ev: Annotated[
        bool, Field(title="Extra weapons add EV", description="Beyond one large gun and two pistols.")
    ] = False
    drawing_is_an_action: Annotated[
        bool, Field(title="Drawing a weapon is an action", description="The first that they use is free.")
    ] = True
    fixed_difficulties: Annotated[
        bool, Field(title="Shots roll against the range's difficulty", description="In place of ranged CUF.")
    ] = False
    apply_fumbles: Annotated[
        bool, Field(title="Fumbles take effect", description="Otherwise their results are only logged.")
    ] = True
    critical_hits: Annotated[
        bool,
        Field(title="A hit on a natural 10 rolls on the critical hit table", description="Fill it in first."),
    ] = False
    mono_cuts_armour: Annotated[bool, Field(title="Mono blades meet ⅓ of soft SP and ⅔ of hard")] = False
    limb_death_save: Annotated[bool, Field(title="Losing a limb takes a death save")] = False
    suppression_ref: Annotated[bool, Field(title="REF adds to the roll against suppressive fire")] = False
    rout_reminders: Annotated[
        bool, Field(title="A wound leaves a rout check owed", description="So does a hit on their vehicle.")
    ] = False
