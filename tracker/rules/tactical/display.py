"""A character's row in the order, and what these rules draw on the map."""

from tracker.core.dice.questions import Option
from tracker.core.engine.display import Chip, Due, Mark, Pip, Reading, Row, Segment, Tone
from tracker.core.engine.hooks import Presenter
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.tactical.mechanics import action_costs, ammunition, cover, movement, weapons
from tracker.rules.tactical.model.combatant import ACTIONS, Person
from tracker.rules.tactical.model.table import Game


def wound_tone(sheet: Person) -> Tone:
    share = sheet.wounds / sheet.capacity
    if share <= 1 / 3:
        return "warn"
    return "hurt" if share <= 2 / 3 else "bad"


def pips(table: Game, sheet: Person) -> tuple[Pip, ...]:
    """Pips for actions and the reaction. A click spends that action and those after it, or restores it."""
    left = action_costs.actions_left(sheet)
    actions = (
        Pip(
            index < left,
            f"{count(left, 'action')} left. Click to {'spend' if index < left else 'give back'} this one.",
            call=Call(verb="actions", values={"who": sheet.id, "left": index if index < left else index + 1}),
        )
        for index in range(ACTIONS)
    )
    bar = action_costs.bar_to_reacting(table, sheet.id, paid=sheet.held is not None)
    if bar and not sheet.reacted:
        return (*actions, Pip(False, f"{sheet.name} {bar}.", "diamond"))
    words = "Reaction spent. Click to give it back." if bar else "Reaction ready. Click to spend it."
    call = Call(verb="actions", values={"who": sheet.id, "reaction": sheet.reacted})
    return (*actions, Pip(not bar, words, "diamond", call))


def stance_chips(table: Game, sheet: Person) -> list[Chip]:
    chips, held, values = [], sheet.held, {"who": sheet.id}
    if held and held.aiding:
        chips.append(Chip(f"Aids {ref(held.aiding)}", "info", "Offered when that ally rolls a skill."))
    elif held and held.released:
        chips.append(Chip("Acts now", "good", "Their next task of one action is free."))
    elif held:
        plan = f"{held.task or 'An action'}{f', when {held.trigger}' if held.trigger else ''}."
        how = "Click to use it and act as them."
        chips.append(Chip("Holding", "info", f"{plan} {how}", Call(verb="use held", values=dict(values))))
    if movement.covering_fire(sheet):
        chips.append(Chip("Covering", "info", "Covering fire, until their next turn."))
    if shield := cover.shield_of(table, sheet.id):
        chips.append(Chip(f"Behind {shield.ref}", tip="Partial cover, who takes the misses."))
    if sheet.in_hand and ammunition.is_empty(table, sheet, sheet.in_hand[0]):
        chips.append(Chip("Empty", "bad", "Click to reload.", Call(verb="reload", values=dict(values))))
    if any(weapon.state == "dropped" for weapon in sheet.weapons) and not sheet.in_hand:
        chips.append(
            Chip("Disarmed", "warn", "Click to pick it up.", Call(verb="pick up", values=dict(values)))
        )
    return chips


class TacticalPresenter(Presenter[Game]):
    def row(self, table: Game, who: Id) -> Row:
        sheet = table.get(who)
        chips = stance_chips(table, sheet)
        if sheet.stress:
            chips.append(Chip(f"Stress {sheet.stress}", "hurt"))
        hurt = "Badly hurt" if wound_tone(sheet) == "bad" else "Hurt"
        return Row(
            (Segment(min(1, sheet.wounds / sheet.capacity), wound_tone(sheet)),),
            tuple(chips),
            health=hurt if sheet.wounds else "Unhurt",
            spent=not action_costs.actions_left(sheet),
            pips=pips(table, sheet),
        )

    def brief(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        words = [f"wounds {sheet.wounds}/{sheet.capacity}", f"armour {sheet.protection}"]
        if thing := table.board.covers.get(sheet.cover or ""):
            words.append(f"{thing.level} cover {thing.durability}/{thing.full_durability}")
        words.append("cannot react" if action_costs.bar_to_reacting(table, sheet.id) else "can react")
        return " · ".join(words)

    def weapons(self, table: Game, who: Id) -> list[Option]:
        return [
            Option(weapon.name, f"{weapon.name}  {ammunition.left(table, weapon)}".strip())
            for weapon in weapons.choices(table, who)
        ]

    def readings(self, table: Game, sheet: Person) -> list[Reading]:
        counted = ((weapon.name, ammunition.left(table, weapon)) for weapon in sheet.carried)
        return [
            Reading("wounds", "Wounds", f"{sheet.wounds}/{sheet.capacity}"),
            Reading("armour", "Armour", str(sheet.protection)),
            *(Reading("ammunition", name, left) for name, left in counted if left),
            Reading("other", "Stress", str(sheet.stress)),
        ]

    def coming_up(self, table: Game) -> list[Due]:
        due = []
        for sheet in table.fighting():
            if sheet.held:
                due.append(Due(f"{sheet.ref}: held action lapses", "their turn"))
            if movement.covering_fire(sheet):
                due.append(Due(f"{sheet.ref}: covering fire ends", "their turn"))
        return due

    def marks(self, table: Game, selected: Id | None) -> list[Mark]:
        areas = ((c, movement.covering_fire(c)) for c in table.fighting())
        return [
            Mark("circle", (area.at,), "Covering fire", "warn", area.radius, public=True, owner=shooter.id)
            for shooter, area in areas
            if area and area.at
        ]
