"""What a fight has left: who is hurt, what was spent and worn, and what lies there."""

from html import escape
from typing import NamedTuple

from tracker.control.campaign import cast
from tracker.core.actions.gear import Loot, PickUp
from tracker.core.combat import gear, rest, sides
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Call, Id
from tracker.core.text.wording import count, listed


class Section(NamedTuple):
    title: str
    lines: list[tuple[str, str]]
    """Each a name, and what there is to say of it."""


def _ours(table: AnyTable) -> list[Combatant]:
    """The players' sides and the cast. With no players' characters, everyone."""
    allied = cast.allied_sides(table)
    return [c for c in table.everyone() if not allied or c.side in allied or cast.includes(table, c)]


def _hurt(table: AnyTable) -> list[tuple[str, str]]:
    ours, lines = {c.id for c in _ours(table)}, []
    for sheet in sorted(
        table.everyone(), key=lambda c: (not table.rules.sheets.dying(table, c), c.id not in ours)
    ):
        helpless = table.rules.sheets.down(sheet) and not table.out(sheet.id)
        if not (sheet.id in ours or helpless or table.rules.sheets.dying(table, sheet)):
            continue
        healed = cast.restored(table, sheet, "heal", "repair")
        now, whole = (table.rules.presenter.readings(table, each)[0] for each in (sheet, healed))
        lasting = [c.name for c in cast.carried(table, sheet).conditions]
        # A reading with no figure is a named injury.
        lasting += [r.name for r in table.rules.presenter.readings(table, sheet) if not r.value]
        words = [table.out(sheet.id), now.text if now != whole else "", *lasting, rest.outlook(table, sheet)]
        if any(words):
            said = {word.casefold(): word for word in words if word}
            lines.append((sheet.name, ", ".join(said.values())))
    return lines


def _changed(table: AnyTable, kind: str) -> list[tuple[str, str]]:
    """The readings of this kind that have changed since the start, or for a latecomer from new."""
    rules, prepared, lines = table.rules, table.encounter.prepared, []
    for sheet in _ours(table):
        fresh = cast.restored(table, sheet, "repair", "resupply")
        start = prepared.combatants.get(sheet.id, fresh) if prepared else fresh
        was, now = (
            {r.name: r.value for r in rules.presenter.readings(table, each) if r.kind == kind}
            for each in (start, sheet)
        )
        changes = [
            f"{name} {was[name]} → {now.get(name, 'gone')}" for name in was if was[name] != now.get(name)
        ]
        if changes:
            lines.append((sheet.name, "; ".join(changes)))
    return lines


def spoils(table: AnyTable) -> list[Combatant]:
    """The fallen who can be looted, except those on the players' sides."""
    allied = cast.allied_sides(table)
    return [c for c in gear.lootable(table) if c.side not in allied]


def lots(table: AnyTable, taker: Id) -> dict[str, list[Call]]:
    """By where the loot lies, the actions that give it to `taker`."""
    found = {body.name: [Loot(who=taker, target=body.id).call()] for body in spoils(table)}
    if ground := table.encounter.ground:
        found["The ground"] = [PickUp(who=taker, what=lying.item.name).call() for lying in ground]
    return found


def _loot(table: AnyTable) -> list[tuple[str, str]]:
    lines = [(c.name, ", ".join(item.label for item in gear.carried(table, c))) for c in spoils(table)]
    if ground := table.encounter.ground:
        lines.append(("On the ground", ", ".join(lying.item.label for lying in ground)))
    return lines


def _round_is_under_way(table: AnyTable) -> bool:
    """Without initiative, nothing happens until the orders are carried out and the clock moves on."""
    rules, slot = table.rules.turns, table.encounter.slot
    if not rules.has_initiative:
        return False
    if table.clock.turn > 1 or any(each.state == "done" for each in table.encounter.order):
        return True
    # An attack out of turn, or damage that the GM entered, uses nobody's actions but leaves its working.
    if any(entry.round == table.clock.round and entry.slot and entry.steps for entry in table.encounter.log):
        return True
    return slot is not None and any(rules.has_acted(table, who) for who in slot.members)


def _length(table: AnyTable) -> str:
    word = table.rules.turns.round_word.lower()
    rounds = table.clock.round if _round_is_under_way(table) else table.clock.round - 1
    return f"After {count(rounds, word)}" if rounds else f"In the first {word}"


def sections(table: AnyTable, along: list[str]) -> list[Section]:
    """`along` names the vehicles and allies that go with the party."""
    found = [
        Section(
            "The fight",
            [(_length(table), sides.verdict(table) or "No side is down.")] if table.clock.started else [],
        ),
        Section("Hurt or dying", _hurt(table)),
        Section("Ammunition", _changed(table, "ammunition")),
        Section("Armour worn", _changed(table, "armour")),
        Section("To loot", _loot(table)),
        Section("Going along", [(listed(along), "")] if along else []),
    ]
    return [section for section in found if section.lines]


def as_text(title: str, parts: list[Section]) -> str:
    blocks = (
        "\n".join([part.title, *(f"  {name}: {words}".removesuffix(": ") for name, words in part.lines)])
        for part in parts
    )
    return "\n\n".join([title, *blocks]) + "\n"


def as_html(title: str, parts: list[Section]) -> str:
    blocks = [f"<h2>{escape(title)}</h2>"]
    for part in parts:
        lines = (f"<b>{escape(name)}</b>{': ' if words else ''}{escape(words)}" for name, words in part.lines)
        blocks.append(f"<h3>{part.title}</h3><p>{'<br>'.join(lines)}</p>")
    return "".join(blocks) + ("" if parts else "<p>Nobody is hurt, and nothing was spent.</p>")
