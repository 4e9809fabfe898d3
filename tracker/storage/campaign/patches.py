"""The difference between two states of a campaign, found by identity and written as plain data."""

from typing import Any

from pydantic_core import to_jsonable_python

from tracker.core.state.board import Board
from tracker.core.state.campaign import Campaign, Encounter

Patch = dict[str, Any]
_LOOKED_INTO = (Campaign, Encounter, Board)
"""Anything smaller is written whole, so that its fields are validated together."""


def _shared_start(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    shortest = min(len(old), len(new))
    if old[:shortest] == new[:shortest]:
        return shortest
    return next(index for index in range(shortest) if old[index] is not new[index])


def difference(old: Any, new: Any) -> Patch:
    """What turns `old` into `new`."""
    if isinstance(new, _LOOKED_INTO) and type(old) is type(new):
        was = vars(old)
        return {"fields": {k: difference(was[k], v) for k, v in vars(new).items() if v is not was[k]}}
    if isinstance(old, dict) and isinstance(new, dict):
        changed = {k: to_jsonable_python(v) for k, v in new.items() if k not in old or old[k] is not v}
        return {"items": changed} | ({} if list(old) == list(new) else {"keys": list(new)})
    if isinstance(old, tuple) and isinstance(new, tuple):
        if len(old) == len(new):
            pairs = enumerate(zip(old, new, strict=True))
            return {"at": [[index, difference(a, b)] for index, (a, b) in pairs if a is not b]}
        start = _shared_start(old, new)
        places = {id(item): index for index, item in enumerate(old[start:], start)}
        rest = [places[id(x)] if id(x) in places else {"value": to_jsonable_python(x)} for x in new[start:]]
        return {"keep": start, "then": rest}
    return {"value": to_jsonable_python(new)}


def patched(old: Any, patch: Patch) -> Any:
    """Shares with `old` all that the patch leaves alone. Raises if the patch does not fit."""
    if "fields" in patch:
        return old.but(**{name: patched(getattr(old, name), part) for name, part in patch["fields"].items()})
    if "items" in patch:
        merged = old | patch["items"]
        return {key: merged[key] for key in patch.get("keys", old)}
    if "at" in patch:
        items = list(old)
        for index, part in patch["at"]:
            items[index] = patched(items[index], part)
        return items
    if "keep" in patch:
        return [*old[: patch["keep"]], *(old[p] if isinstance(p, int) else p["value"] for p in patch["then"])]
    return patch["value"]
