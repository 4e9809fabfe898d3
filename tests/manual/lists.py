"""The pages of keys and of typed commands, made from the registries."""

from PySide6.QtGui import QKeySequence

from tracker.core.engine.fields import fields_of
from tracker.rules.registry import RULE_SETS, rule_set

_KEYS = """# Every key

Press **?** in the app to see these keys and to change them. On a Mac, Ctrl is Cmd. Letters do nothing while
you type in a field. On a Cyrillic, Greek or other layout with no Latin letters, a letter is the key in its
place on an American keyboard.

Enter confirms, or has the app roll an empty field. The keys 1 to 9 pick a numbered option, and `*` has the
app roll all the dice that are left. "Selected" is whoever's sheet is shown.
"""
_VERBS = """# Every command

[Typed commands](commands.md) explains how to write these. Words in brackets stand for what you fill in,
and most can be left out. An action's other fields can be added by name, as in `mod=-2`.
"""
# Qt gives these other keys on each kind of desktop.
_STANDARD = {
    "Redo": "Ctrl+Y or Ctrl+Shift+Z",
    "SaveAs": "Ctrl+Shift+S",
    "Quit": "Ctrl+Q",
    "HelpContents": "F1",
}


def _table(title, headings, rows):
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([f"\n## {title}\n", lines[0], "|" + "---|" * len(headings), *lines[1:], ""])


def _key(command):
    if isinstance(command.key, str):
        return command.key
    return _STANDARD.get(command.key.name) or QKeySequence.keyBindings(command.key)[0].toString()


def _by_rule_set(heading, row_of):
    """What all five share, and then each one's own."""
    each = {
        rules: [*dict.fromkeys(filter(None, map(row_of, rule_set(rules).actions.values())))]
        for rules in RULE_SETS
    }
    shared = [row for row in each["cinematic"] if all(row in rows for rows in each.values())]
    own = (_table(RULE_SETS[r].title, heading, sorted(set(rows) - set(shared))) for r, rows in each.items())
    return shared, "".join(own)


def _form(kind):
    specs = fields_of(kind)
    if any(spec.required and spec.kind == "other" for spec in specs.values()):
        return None
    words = (f"[{(specs[name].title or name).casefold()}]" for name in kind.words)
    return " ".join([*(["[who]"] if "who" in specs else []), f"**{kind.verb}**", *words]), kind.title


def pages(registry):
    keyed = [
        (_key(command), command.title.rstrip("…")) for command in registry.commands.values() if command.key
    ]
    taken = {key for key, _ in keyed}
    heading = ("Key", "Does")
    shared, own = _by_rule_set(
        heading, lambda kind: kind.key and kind.key not in taken and (kind.key, kind.title)
    )
    forms, own_forms = _by_rule_set(("Form", "Does"), _form)
    return {
        "keys.md": _KEYS + _table("In every rule set", heading, [*keyed, *shared]) + own,
        "verbs.md": _VERBS + _table("In every rule set", ("Form", "Does"), sorted(forms)) + own_forms,
    }
