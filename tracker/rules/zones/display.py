"""A combatant's row in the order, and what is due for them."""

from tracker.core.dice.questions import Option
from tracker.core.engine.display import Chip, Due, Pip, Reading, Row, Segment, Tone
from tracker.core.engine.hooks import Presenter
from tracker.core.state.model import Call, Id
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import action_costs, hulls, injuries, weapons
from tracker.rules.zones.model.combatant import Creature, Fighter, Person, Vehicle
from tracker.rules.zones.model.conditions import BROKEN, STUNNED, WRECKED, dead, helpless
from tracker.rules.zones.model.gear import DISPOSABLE
from tracker.rules.zones.model.table import Game

_MOST_BLOCKS = 8


def health_tone(sheet: Fighter) -> Tone:
    share = sheet.health / sheet.full_health
    if share > 0.5:
        return "good" if share >= 1 else "warn"
    return "hurt" if share > 0.25 else "bad"


def actions_in_words(sheet: Fighter) -> str:
    left = action_costs.actions_left(sheet)
    if left and not sheet.health:
        return "One move"
    if left == 1:
        return "Quick left" if sheet.turn.slow else "1 action left"
    return "Slow + quick" if left else "No actions"


def _pips(sheet: Fighter) -> tuple[Pip, ...]:
    """A diamond for the slow action and a disc for the quick one."""
    left = action_costs.actions_left(sheet)
    slow = left > 0 and sheet.health > 0 and not sheet.turn.slow
    quick = left > slow

    def setting(slow: bool, quick: bool) -> Call:
        turn = sheet.turn.but(used=(not slow) + (not quick), slow=not slow, missing=False)
        return Call(verb="edit", values={"who": sheet.id, "changes": {"turn": turn.model_dump()}})

    slow_tip = "The slow action, or a second quick one. Click to switch it."
    quick_tip = "The quick action: a move, an aim or a dodge. Click to switch it."
    return (
        Pip(slow, slow_tip, "diamond", setting(not slow, quick)),
        Pip(quick, quick_tip, "disc", setting(slow, not quick)),
    )


def _health_in_words(sheet: Fighter) -> str:
    """For the players, so without numbers."""
    harmed = "damaged" if isinstance(sheet, Vehicle) else "hurt"
    if not sheet.health:
        return WRECKED if isinstance(sheet, Vehicle) else BROKEN
    if not sheet.damage:
        return f"Un{harmed}"
    return harmed.capitalize() if 2 * sheet.health > sheet.full_health else f"Badly {harmed}"


def _health_chip(sheet: Fighter) -> Chip | None:
    if not sheet.damage or dead(sheet):
        return None
    if not sheet.health:
        return Chip(BROKEN, "bad", "One move a round, and nothing else.")
    return Chip(f"{sheet.health}/{sheet.full_health}", health_tone(sheet), sheet.track)


def _urgent_chips(sheet: Fighter) -> tuple[Chip, ...]:
    """What needs an answer, and then Health: a crowded row must hide neither."""
    chips = []
    if isinstance(sheet, Person) and sheet.fright:
        roll = Call(verb="panic", values={"who": sheet.id})
        chips.append(
            Chip("Panic?", "bad", f"For {sheet.fright}. Click to roll; it lapses after their turn.", roll)
        )
    if health := _health_chip(sheet):
        chips.append(health)
    return tuple(chips)


def _person_chips(sheet: Person) -> list[Chip]:
    chips = []
    if sheet.stress_dice:
        chips.append(Chip(f"Stress {sheet.stress}", "warn", f"Against a Resolve of {sheet.resolve}."))
    weapon = weapons.carried(sheet)[0]
    if weapon.empty and weapon.ammo != DISPOSABLE:
        reload = Call(verb="reload", values={"who": sheet.id, "weapon": weapon.name})
        chips.append(Chip("Empty", "bad", f"Click to reload the {weapon.name}.", reload))
    if sheet.consumables.get("Air") == 0:
        chips.append(Chip("No air", "bad"))
    if sheet.helpers:
        chips.append(Chip(f"Help +{sheet.helpers}", "info", "On their next roll."))
    return chips


class ZonesPresenter(Presenter[Game]):
    def row(self, table: Game, who: Id) -> Row:
        sheet = table.get(who)
        blocks = min(_MOST_BLOCKS, sheet.full_health)
        filled, tone = blocks * sheet.health / sheet.full_health, health_tone(sheet)
        chips = _person_chips(sheet) if isinstance(sheet, Person) else []
        if sheet.turn.aimed:
            chips.append(Chip("Aiming", "info"))
        words = _health_in_words(sheet)
        spent = sheet.turn.slow or not action_costs.actions_left(sheet) or bool(helpless(sheet))
        gauge = tuple(Segment(min(1, max(0, filled - index)), tone) for index in range(blocks))
        pips = _pips(sheet) if table.clock.started and table.rules.turns.turns_of(sheet) else ()
        return Row(gauge, tuple(chips), words, spent, pips, urgent=_urgent_chips(sheet))

    def brief(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        words = [f"{sheet.track} {sheet.health} of {sheet.full_health}", f"AR {sheet.ar}"]
        if isinstance(sheet, Creature):
            if sheet.fire_ar is not None:
                words.append(f"{sheet.fire_ar} against fire")
            if sheet.acid:
                words.append(f"acid splash {sheet.acid}")
        if hull := hulls.shield(table, who):
            words.append(f"inside {hull.name} (Hull {hull.health}, AR {hull.ar})")
        if table.rules.turns.turns_of(sheet):
            words.append(helpless(sheet) or actions_in_words(sheet).lower())
        return " · ".join(words)

    def readings(self, table: Game, sheet: Fighter) -> list[Reading]:
        found = [
            Reading("wounds", sheet.track, f"{sheet.health}/{sheet.full_health}"),
            Reading("armour", "AR", str(sheet.ar)),
        ]
        arms = () if isinstance(sheet, Creature) else sheet.weapons
        found += [Reading("ammunition", w.name, f"{w.loaded}/{w.capacity}") for w in arms if w.capacity]
        if isinstance(sheet, Person):
            found.append(Reading("ammunition", "Supply", str(sheet.supply)))
            found.append(Reading("other", "Stress", str(sheet.stress)))
            found += [Reading("other", injury.name, "") for injury in sheet.injuries]
        cards = (slot.initiative for slot in table.encounter.order if sheet.id in slot.members)
        return found + [Reading("other", "Card", str(card)) for card in cards if card is not None]

    def coming_up(self, table: Game) -> list[Due]:
        due = [Due(f"{sheet.ref}: death roll", "end of round") for sheet in injuries.dying(table)]
        for sheet in table.fighting():
            if isinstance(sheet, Person) and sheet.fright:
                due.append(Due(f"{sheet.ref}: panic roll", "by their turn's end", -1))
            if (stun := sheet.condition(STUNNED)) and stun.until is None:
                due.append(Due(f"{sheet.ref}: stun ends", f"after {count(stun.level, 'turn')}", stun.level))
        if table.clock.started and table.settings.redraw:
            due.append(Due("New initiative cards", "next round", 1))
        return due

    def weapons(self, table: Game, who: Id) -> list[Option]:
        return [Option(weapon.name, weapon.label) for weapon in weapons.within_reach(table, who)]
