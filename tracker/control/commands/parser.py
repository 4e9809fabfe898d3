"""Typed commands: `[who] verb [words] [name=value]`, read from the fields of the rule set's actions."""

import contextlib
import difflib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from tracker.core.actions.table_talk import Note, RollDice
from tracker.core.actions.together import for_each
from tracker.core.combat import floors
from tracker.core.dice import expression
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, refusing_invalid
from tracker.core.map.geometry import height, lifted
from tracker.core.map.grid import square_name, square_of
from tracker.core.resources import resource
from tracker.core.state.model import Id, Model, Point
from tracker.core.text.names import best_matches, fold
from tracker.core.text.wording import listed

Implied = Callable[[type[Action], Id], Mapping[str, Any]]
"""Gives the weapon and the target that someone's command means if it names none."""
MOST_WORDS = 40
_TOKEN = re.compile(r'(?:[^\s"]+|"[^"]*"|")+')
_YES, _NO = ("yes", "y", "true", "on", "1"), ("no", "n", "false", "off", "0")
_DICE = re.compile(r"\d*d(\d|%)")
_MOST_NAMED = 8


class _AnyCommand(Model):
    """What every command that takes a place can be given, besides its own fields."""

    floor: floors.OnFloor = None


def _suggestion(typed: str, names: Sequence[str], cutoff: float = 0.6) -> str:
    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed), folded, n=1, cutoff=cutoff)
    return f" Did you mean {folded[close[0]]}?" if close else ""


def _pick(typed: str, options: Sequence[Option], what: str) -> str:
    labels = {option.value: option.label for option in options}
    # A combatant's id is never a name for them; an option's own word is.
    words = [(value, value) for value, label in options if not re.fullmatch(r"[a-z]*\d+", value)]
    found = best_matches(typed, [(value, label) for value, label in options] + words)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"“{typed}” could be {listed([labels[value] for value in found[:_MOST_NAMED]], 'or')}.")
    names = list(labels.values())
    choices = f" Try {listed(names, 'or')}." if 0 < len(names) <= _MOST_NAMED else ""
    raise Refusal(f"There is no {what} called “{typed}”.{_suggestion(typed, names) or choices}")


def called(table: AnyTable, typed: str) -> list[Id]:
    """The combatants whose names best match what was typed."""
    return best_matches(typed, [(c.id, c.name) for c in table.everyone()])


def _combatants(table: AnyTable, typed: str) -> list[Id]:
    """One name, a group's name, or several names with commas between."""
    everyone = table.everyone()
    options = [Option(c.id, c.name) for c in everyone]
    if not any(fold(c.name) == fold(typed) for c in everyone):
        if group := [c.id for c in table.fighting() if c.group and fold(c.group) == fold(typed)]:
            return group
        if "," in typed:
            return list(dict.fromkeys(_pick(part.strip(), options, "combatant") for part in typed.split(",")))
    return [_pick(typed, options, "combatant")]


def spot(table: AnyTable, typed: str, floor: str | None = None) -> Point:
    """The point that coordinates, a square, a zone or a name mean. With no floor, the ground comes first."""
    level = floors.named(table, floor).height
    if pair := re.fullmatch(r"(-?\d{1,6}(?:\.\d{1,6})?),(-?\d{1,6}(?:\.\d{1,6})?)", typed):
        return lifted((float(pair[1]), float(pair[2])), level)
    if not table.board.mapped:
        raise Refusal(f"There is no map to find “{typed}” on.")
    space = table.space
    if grid := table.board.grid:
        square = re.sub(r"^(\d+)([A-Z]+)$", r"\2\1", typed.upper())
        if space.has(square):
            if space.place_at(at := lifted(space.centre(square), level)) is None:
                raise Refusal(f"{floor} does not reach {square}.")
            return at
        if square_of(square) and not called(table, typed):
            raise Refusal(
                f"{square} is off the board, which ends at {square_name((grid.columns - 1, grid.rows - 1))}."
            )
    zones = table.board.zones
    spots = {key: (z.name, space.centre(key)) for key, z in zones.items() if height(z.outline[0]) == level}
    exact = any(fold(space.name(key)) == fold(typed) for key in zones)
    if floor is None and (
        exact or not best_matches(typed, [(key, name) for key, (name, _) in spots.items()])
    ):
        spots = {key: (space.name(key), space.centre(key)) for key in zones}
    if not best_matches(typed, [(key, name) for key, (name, _) in spots.items()]):
        spots |= {c.id: (c.name, here) for c in table.everyone() if (here := table.position(c.id))}
    found = spots[_pick(typed, [Option(key, name) for key, (name, _) in spots.items()], "place")][1]
    return found if floor is None else lifted(found, level)


def _value(table: AnyTable, spec: FieldSpec, typed: str, values: dict[str, Any]) -> Any:
    what = spec.noun
    if spec.kind == "pick":
        options = spec.options(table, values)
        typed = dict(spec.pick.synonyms if spec.pick else ()).get(fold(typed), typed)
        if spec.pick and spec.pick.free:
            return next((value for value, label in options if fold(label) == fold(typed)), typed)
        if not (spec.pick and spec.pick.combatants):
            return _pick(typed, options, what)
        named = called(table, typed)
        if len(named) == 1 and named[0] not in dict(options):
            raise Refusal(f"{table.get(named[0]).name} cannot be the {what} here.")
        return _pick(typed, options, "combatant")
    if spec.kind == "picks":
        what = "combatant" if spec.pick and spec.pick.combatants else "choice"
        return [_pick(part.strip(), spec.options(table, values), what) for part in typed.split(",")]
    if spec.kind == "spot":
        return spot(table, typed, values.get("floor"))
    if spec.kind == "flag":
        if typed.casefold() not in (*_YES, *_NO):
            raise Refusal(f"For {what}, type yes or no.")
        return typed.casefold() in _YES
    if spec.kind == "text":
        return typed
    if spec.kind == "dice":
        try:
            return expression.tidy(typed)
        except ValueError as fault:
            raise Refusal(f"For {what}, {fault}.") from fault
    pattern = r"[+-]?\d{1,9}" if spec.kind == "whole" else r"[+-]?\d{1,9}(?:[.,]\d{1,6})?"
    number = typed.replace("−", "-").removesuffix(table.rules.map.unit if spec.unit else "").strip()
    if not re.fullmatch(pattern, number, re.ASCII):
        wanted = "a whole number" if spec.kind == "whole" else "a number"
        raise Refusal(f"For {what}, “{typed}” is not {wanted}.")
    return int(number) if spec.kind == "whole" else float(number.replace(",", "."))


def _in_order(
    table: AnyTable, specs: list[FieldSpec], words: list[str], values: dict[str, Any]
) -> dict[str, Any]:
    """Share the words out among the fields; a name may take several, and an optional field none."""
    if not words:
        return values
    if not specs:
        raise Refusal(f"“{' '.join(words)}” is not understood here.")
    spec, faults = specs[0], []
    sizes = range(1, len(words) + 1)
    open_ended = spec.kind == "text" or (spec.pick is not None and spec.pick.free)
    for size in sorted(sizes, reverse=not open_ended):
        try:
            value = _value(table, spec, " ".join(words[:size]), values)
        except Refusal as fault:
            faults.append((0, size if spec.kind in ("whole", "number", "dice") else -size, fault))
            continue
        try:
            return _in_order(table, specs[1:], words[size:], {**values, spec.name: value})
        except Refusal as fault:
            faults.append((-1, -size, fault))
    if not spec.required and len(specs) > 1:
        try:
            return _in_order(table, specs[1:], words, values)
        except Refusal as fault:
            faults.append((1, 0, fault))
    raise min(faults, key=lambda item: item[:2])[2]


def _value_length(table: AnyTable, spec: FieldSpec, words: list[str], values: dict[str, Any]) -> int:
    """How many of the words after name= are its value: one, in `range=40 head`."""
    # Other options may depend on fields that are still to be read.
    if spec.kind in ("whole", "number", "flag", "dice") or spec.fixed or spec.name in ("weapon", "floor"):
        for size in range(len(words), 0, -1):
            with contextlib.suppress(Refusal):
                _value(table, spec, " ".join(words[:size]), values)
                return size
    return len(words)


def _with_means_weapon(table: AnyTable, specs: Mapping[str, FieldSpec]) -> bool:
    """Whether "with" introduces a weapon. It does not if it could be part of a name or of free text."""
    free = any(spec.kind == "text" or (spec.pick and spec.pick.free) for spec in specs.values())
    return (
        "weapon" in specs and not free and not any("with" in fold(c.name).split() for c in table.everyone())
    )


def _filled(
    table: AnyTable, kind: type[Action], words: list[str], values: dict[str, Any], implied: Mapping[str, Any]
) -> Action:
    specs = {name: spec for name, spec in fields_of(kind).items() if spec.kind != "other" and name != "who"}
    if any(spec.kind == "spot" for spec in specs.values()):
        specs = fields_of(_AnyCommand) | specs
    keys = {fold(spec.title).replace(" ", ""): name for name, spec in specs.items()} | {n: n for n in specs}
    if "extra" in kind.model_fields:
        keys["mod"] = "mod"
    plain: list[str] = []
    named: dict[str, list[str]] = {}
    filling = plain
    for word in words:
        key, equals, value = word.partition("=")
        name = keys.get(key.casefold()) if key else None
        if word.casefold() == "with" and "weapon" not in named and _with_means_weapon(table, specs):
            filling = named["weapon"] = []
        elif name and equals:
            filling = named[name] = [value]
        elif name in specs and specs[name].kind == "flag" and (plain or named or not kind.words):
            named[name] = ["yes"]
        elif equals and key.isalpha():
            raise Refusal(
                f"“{kind.verb}” has no {key}=. It takes {listed(f'{n}=' for n in specs) or 'nothing'}."
            )
        else:
            filling.append(word)
    for name, parts in named.items():
        size = 1 if name == "mod" else _value_length(table, specs[name], parts, values)
        plain += parts[size:]
        del parts[size:]
    if "mod" in named:
        modifier = " ".join(named.pop("mod"))
        if not re.fullmatch(r"[+-]?\d{1,4}", modifier, re.ASCII):
            raise Refusal(f"For mod, “{modifier}” is not a whole number.")
        values["extra"] = [("Modifier", int(modifier))]
    # The floor and the weapon come first, since other options may depend on them.
    if "floor" in named:
        values["floor"] = _value(table, specs["floor"], " ".join(named.pop("floor")), values)
    if "weapon" in named:
        values["weapon"] = _value(table, specs["weapon"], " ".join(named["weapon"]), values)
    elif "weapon" in implied:
        values["weapon"] = implied["weapon"]
    values = _in_order(table, [specs[name] for name in kind.words if name not in named], plain, values)
    for name, parts in named.items():
        values[name] = _value(table, specs[name], " ".join(parts), values)
    for spec in specs.values():
        if spec.required and spec.name not in values and spec.name in implied:
            values[spec.name] = implied[spec.name]
        elif spec.required and spec.name not in values:
            raise Refusal(f"“{kind.verb}” needs more: {spec.noun}.")
    if "floor" not in kind.model_fields:
        values.pop("floor", None)
    with refusing_invalid():
        return kind.model_validate(values)


def verbs(table: AnyTable) -> Iterator[tuple[list[str], type[Action]]]:
    """Each typeable verb and alias, as words, with its action. Verbs come before aliases."""
    kinds = [
        kind
        for kind in table.rules.actions.values()
        if not any(spec.required and spec.kind == "other" for spec in fields_of(kind).values())
    ]
    yield from ((kind.verb.split(), kind) for kind in kinds)
    yield from ((alias.split(), kind) for kind in kinds for alias in kind.aliases)


@cache
def _first_verbs(rules: str) -> frozenset[str]:
    """The first release's verbs. They are tried first, so that no later verb changes what a line means."""
    path = resource(rules, "first-verbs.json")
    return frozenset(json.loads(path.read_bytes()) if path.exists() else ())


def _readings(table: AnyTable, lowered: list[str]) -> list[tuple[int, list[str], type[Action]]]:
    """Each verb in the line, with where it starts, in the order in which to try them."""
    found = [
        (start, verb, kind)
        for verb, kind in verbs(table)
        for start in range(len(lowered) if "who" in kind.model_fields else 1)
        if lowered[start : start + len(verb)] == verb
    ]
    if lowered[:1] == ["roll"] and _DICE.match(" ".join(lowered[1:])):
        return [(0, ["roll"], RollDice)]
    first = _first_verbs(table.rules.id)
    # From the right, so that someone called "Fire Team 1" is not read as a verb.
    return sorted(found, key=lambda each: (" ".join(each[1]) not in first, -each[0], -len(each[1])))


def parse(table: AnyTable, text: str, actor: Id | None = None, implied: Implied | None = None) -> Action:
    """Read a typed command. One that names nobody is for `actor`, or else for whoever is acting."""
    words = [re.sub(r'"([^"]*)"', r"\1", word) for word in _TOKEN.findall(text)]
    note = text.split(maxsplit=1)[1] if words[1:] and words[0].casefold() == Note.verb else ""
    if len(words) > MOST_WORDS and not note:
        raise Refusal(f"A command can have at most {MOST_WORDS} words.")
    slot = table.encounter.slot
    actor = actor or (slot.members[0] if slot else None)
    faults: list[tuple[int, Refusal]] = []
    for start, verb, kind in _readings(table, [word.casefold() for word in words[:MOST_WORDS]]):
        if kind is Note and note:
            return _note(note)
        rank = 2
        try:
            named = _combatants(table, " ".join(words[:start])) if start else []
            values = {"who": named[0]} if named else {}
            if "who" in kind.model_fields and not start:
                if actor is None:
                    raise Refusal(f"Say who: put a name before “{' '.join(verb)}”.")
                values["who"] = actor
            rank = 0 if start else 1
            unsaid = implied(kind, values["who"]) if implied and values else {}
            action = _filled(table, kind, words[start + len(verb) : MOST_WORDS], values, unsaid)
            return table.rules.actions.build(for_each(action.call(), named)) if len(named) > 1 else action
        except Refusal as fault:
            faults.append((rank, fault))
    if faults:
        raise min(faults, key=lambda item: item[0])[1]
    raise Refusal(f"“{text.strip()}” is not a command.{_hint(table, words)}")


def _note(text: str) -> Note:
    """A note is kept as it was typed, so only its last word can be an option."""
    words, _, last = text.strip().rpartition(" ")
    with refusing_invalid():
        return Note(text=words, announce=True) if words and last.casefold() == "announce" else Note(text=text)


def _hint(table: AnyTable, words: list[str]) -> str:
    """A hint for an unknown command: an action described by its words, a similar verb, or an example."""
    others = [word for word in words if len(word) > 2 and not called(table, word)]
    known = {" ".join(verb): kind for verb, kind in verbs(table)}
    phrase = re.compile(rf"\b{re.escape(fold(' '.join(others)))}\b")
    for text in ("title", "help"):
        for kind in known.values():
            if others and phrase.search(fold(getattr(kind, text))):
                return f" Did you mean {kind.verb} ({kind.title})?"
    for word in (" ".join(others), *others):
        if hint := _suggestion(word, [*known, "undo", "redo"], cutoff=0.75):
            return hint
    name = next((c.name for c in table.everyone()), "Mara")
    return f" A command is a name and a verb, such as “{name} takes 3”. The manual lists them all."
