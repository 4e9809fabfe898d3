"""The whole of an order row, and the list of what is due: the core's part joined to the rule set's."""

from tracker.core.combat import conditions, fire, gas, rest
from tracker.core.engine.display import Chip, Due, Row
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import OPPONENTS, Combatant
from tracker.core.state.condition import Condition
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, signed

_SOON_TURNS = 10
LEFT_TO_PLAYER = Chip(
    "Left to player",
    "info",
    "The player keeps this sheet: hits are only announced, and ammunition is not counted.",
)


def condition_chip(table: AnyTable, condition: Condition) -> Chip:
    kind = conditions.kind_of(table, condition.name)
    text = condition.name + (f" ×{condition.level}" if kind and kind.stacks and condition.level > 1 else "")
    if condition.until:
        text += f" · {conditions.time_left(table, condition.until)}"
    labels = dict(table.rules.sheets.modifiers)
    effects = ", ".join(
        f"{labels.get(key, key)} {signed(value)}" for key, value in condition.modifiers.items()
    )
    return Chip(
        text, kind.tone if kind else "warn", " ".join(filter(None, [kind.help if kind else "", effects]))
    )


def _gravity(chip: Chip) -> int:
    return {"bad": 0, "hurt": 1, "fire": 1, "warn": 2, "gas": 2}.get(chip.tone, 3)


def row(table: AnyTable, who: Id) -> Row:
    combatant, own = table.get(who), table.rules.presenter.row(table, who)
    chips = [
        Chip(f"Owes {owed.label.lower()}", "bad", "Click to roll it now.", owed.call)
        for owed in combatant.owed
    ]
    chips += own.urgent
    if fir := fire.fir_around(table, who):
        chips.append(Chip(f"In fire {fir}", "fire", f"Burns at FIR {fir} as each of their turns starts."))
    states = [condition_chip(table, condition) for condition in combatant.conditions]
    chips += sorted([own.wound, *states], key=_gravity) if own.wound else states
    if combatant.hidden:
        chips.append(Chip("Hidden", tip="The players do not see this combatant."))
    chips += own.chips
    chips += [Chip(f"In {gas.cloud_name(cloud).lower()}", "gas") for cloud in gas.clouds_around(table, who)]
    if combatant.left_to_player:
        chips.append(LEFT_TO_PLAYER)
    if combatant.stance != "attack":
        words = {"hold": "Holding", "flee": "Fleeing", "guard": f"Guarding {ref(combatant.guarding or '')}"}
        chips.append(Chip(words[combatant.stance], tip="Their stance, for when the app plays them."))
    if combatant.aboard:
        chips.append(Chip(f"In {ref(combatant.aboard)}"))
    return own._replace(chips=(*chips, *own.minor))


def why_out(table: AnyTable, who: Id) -> str:
    """As `table.out`, but "Dying, asleep" for someone who can still be saved. The graver word leads."""
    combatant, reason = table.get(who), table.out(who)
    if reason and table.rules.sheets.dying(table, combatant) and not rest.is_lost(table, combatant):
        return f"Dying, {reason.lower()}"
    return reason


def side_ranks(table: AnyTable) -> dict[str, int]:
    return ranks_among(table.everyone())


def ranks_among(everyone: list[Combatant]) -> dict[str, int]:
    """0 for the players' sides, or the first side if there are no players; then 1, 2 and so on."""
    # Rank 1 is drawn in red, so a side of that name is left for it.
    first = [c.side for c in everyone if c.side.casefold() != "red"][:1]
    friendly = {c.side for c in everyone if c.player} or set(first) - {OPPONENTS}
    others = dict.fromkeys(c.side for c in everyone if c.side not in friendly)
    return dict.fromkeys(friendly, 0) | {side: rank for rank, side in enumerate(others, 1)}


def hazards(table: AnyTable) -> list[str]:
    fires = (f"{fire.fire_name(table, f.id)} at FIR {f.fir}" for f in table.board.fires.values())
    return [*fires, *map(gas.cloud_name, table.board.clouds.values())]


def in_turns(table: AnyTable, turns: int) -> str:
    word = table.rules.turns.turn_word
    if turns <= 0:
        return f"this {word}"
    return f"next {word}" if turns == 1 else f"in {count(turns, word)}"


def coming_up(table: AnyTable) -> list[Due]:
    clock, rules = table.clock, table.rules
    round_ends = rules.turns.turns_per_round - clock.turn
    due = list(rules.presenter.coming_up(table))
    for cloud in table.board.clouds.values():
        due.append(Due(f"{gas.cloud_name(cloud)} {gas.next_change(table, cloud)}", in_turns(table, 1), 1))
    if fires := len(table.board.fires):
        due.append(Due(f"{count(fires, 'fire')} to roll", "end of round", round_ends))
    for combatant in table.everyone():
        due += [Due(f"{combatant.ref}: {owed.label.lower()}", "owed", -1) for owed in combatant.owed]
        if (fir := fire.fir_around(table, combatant.id)) and not table.out(combatant.id):
            due.append(Due(f"{combatant.ref} burns at FIR {fir}", "their next turn"))
        if combatant.arrives is not None:
            turns = round_ends + 1 + (combatant.arrives - clock.round - 1) * rules.turns.turns_per_round
            due.append(Due(f"{combatant.ref} arrives", f"round {combatant.arrives}", turns))
        for condition in combatant.conditions:
            if condition.until and (turns := condition.until.tick - clock.tick) <= _SOON_TURNS:
                due.append(Due(f"{combatant.ref}: {condition.name} ends", in_turns(table, turns), turns))
    return sorted(due, key=lambda item: item.turns)
