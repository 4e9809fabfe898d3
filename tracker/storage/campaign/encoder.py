"""Writes a campaign as JSON, a line to each sheet and log entry, reusing the text of what is unchanged."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from tracker.core.state.campaign import AnyCampaign, Encounter

_BLOCK = 50


class Encoder:
    """`rest` is called between pieces of fresh work, so that a background thread can give way."""

    def __init__(self, rest: Callable[[], Any] = lambda: None) -> None:
        self._rest = rest
        self._known: dict[tuple[int, bytes], tuple[Any, list[bytes]]] = {}
        self._used: dict[tuple[int, bytes], tuple[Any, list[bytes]]] = {}

    def pieces(self, campaign: AnyCampaign) -> list[bytes]:
        pieces = [b"{", *self._fields(campaign, b"\n "), b"\n}\n"]
        self._known, self._used = self._used, {}
        return pieces

    def _fields(self, model: BaseModel, indent: bytes) -> list[bytes]:
        pieces = []
        for index, (name, value) in enumerate(vars(model).items()):
            pieces.append(b'%s%s"%s": ' % (b"," if index else b"", indent, name.encode()))
            pieces += self._value(value, indent)
        return pieces

    def _value(self, value: Any, indent: bytes) -> list[bytes]:
        inner = indent + b" "
        if isinstance(value, tuple) and value and isinstance(value[0], Encounter):
            encounters = (self._encounter(encounter, inner) for encounter in value)
            return [b"[", *_joined(encounters), indent + b"]"]
        if isinstance(value, tuple) and value and isinstance(value[0], BaseModel):
            blocks = (self._block(value[at : at + _BLOCK], inner) for at in range(0, len(value), _BLOCK))
            return [b"[", *_joined(blocks), indent + b"]"]
        if isinstance(value, dict) and isinstance(next(iter(value.values()), None), BaseModel):
            lines = (
                inner + json.dumps(key).encode() + b": " + self._line(item) for key, item in value.items()
            )
            return [b"{" + b",".join(lines) + indent + b"}"]
        return [self._line(value) if isinstance(value, BaseModel) else to_json(value)]

    def _line(self, model: BaseModel) -> bytes:
        return self._remembered(model, b"", model, lambda: [to_json(model)])[0]

    def _block(self, models: tuple[BaseModel, ...], indent: bytes) -> list[bytes]:
        def write() -> list[bytes]:
            self._rest()
            return [b",".join(indent + to_json(model) for model in models)]

        return self._remembered(models[0], indent, models, write)

    def _encounter(self, encounter: BaseModel, indent: bytes) -> list[bytes]:
        def write() -> list[bytes]:
            return [indent + b"{", *self._fields(encounter, indent + b" "), indent + b"}"]

        return self._remembered(encounter, indent, encounter, write)

    def _remembered(
        self, anchor: object, indent: bytes, content: Any, write: Callable[[], list[bytes]]
    ) -> list[bytes]:
        """Memoises `write` by the id of `anchor`. Holding `content` stops that id from being reused."""
        key = (id(anchor), indent)
        known = self._known.get(key)
        if known is None or not (known[0] is content or known[0] == content):
            known = (content, write())
        self._used[key] = known
        return known[1]


def _joined(groups: Iterable[list[bytes]]) -> list[bytes]:
    pieces: list[bytes] = []
    for group in groups:
        pieces += [b",", *group] if pieces else group
    return pieces
