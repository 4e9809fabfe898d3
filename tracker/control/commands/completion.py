"""Help while a command is typed: how its last word might end, and what Enter will do."""

from tracker.control.commands import parser
from tracker.core.engine.action import Action
from tracker.core.engine.fields import fields_of
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.names import best_matches, fold
from tracker.core.text.references import ref

_MOST = 8


def _next_words(table: AnyTable, words: list[str], actor: Id | None) -> list[str]:
    """What may follow these words."""
    names, lowered = [c.name for c in table.everyone()], [word.casefold() for word in words]
    verbs = sorted(parser.verbs(table), key=lambda pair: -len(pair[0]))
    for start in range(len(words)):
        kind = next((kind for verb, kind in verbs if lowered[start : start + len(verb)] == verb), None)
        if kind is None:
            continue
        named = parser.called(table, " ".join(words[:start]))
        who, specs = named[0] if named else actor, fields_of(kind)
        picks = [specs[name] for name in kind.words if who or "who" not in specs]
        options = [
            table.encounter.named(label) for spec in picks for _, label in spec.options(table, {"who": who})
        ]
        places = [z.name for z in table.board.zones.values() if any(spec.kind == "spot" for spec in picks)]
        keys = [f"{name}=" for name, s in specs.items() if s.title and name != "who"]
        if "floor" in specs or any(spec.kind == "spot" for spec in picks):
            keys += [f"floor={floor.name}" for floor in table.board.floors]
        return [*options, *places, *keys]
    personal = [kind.verb for _, kind in verbs if "who" in kind.model_fields]
    return personal if words else [*names, *(kind.verb for _, kind in verbs)]


def completions(table: AnyTable, typed: str, actor: Id | None) -> list[str]:
    """The ways to complete the last word, each as a whole line."""
    before, _, last = typed.rpartition(" ")
    candidates = dict.fromkeys(_next_words(table, before.split(), actor))
    fitting = [word for word in candidates if fold(word).startswith(fold(last))]
    fitting += best_matches(last, [(word, word) for word in candidates])
    endings = (word if word.endswith("=") else f"{word} " for word in dict.fromkeys(fitting))
    lines = (f"{before} {ending}".lstrip() for ending in endings)
    return [line for line in lines if line.strip().casefold() != typed.strip().casefold()][:_MOST]


def describe(table: AnyTable, action: Action) -> str:
    if calls := getattr(action, "calls", None):
        return "; ".join(describe(table, table.rules.actions.build(call)) for call in calls)
    values, parts = dict(action), []
    for name, spec in fields_of(type(action)).items():
        value = values[name]
        if spec.title and name != "who" and name in action.model_fields_set:
            labels = dict(spec.options(table, values)) if spec.kind in ("pick", "picks") else {}
            items = value if spec.kind == "picks" else [value]
            if spec.kind == "spot":
                items = [table.space.describe(value)]
            if name == "weapon":
                parts.append(f"with {value}")
                continue
            shown = ", ".join(
                labels.get(item, f"{item:g}" if isinstance(item, float) else str(item)) for item in items
            )
            parts.append(spec.title.lower() if value is True else f"{spec.title.lower()} {shown}")
    try:
        summary = action.preview(table).summary
    except Refusal as refusal:
        summary = str(refusal)
    whose = f"{ref(values['who'])}: " if values.get("who") else ""
    return table.encounter.named(f"{', '.join([whose + action.title, *parts])}  {summary}".strip())
