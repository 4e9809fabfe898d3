"""Turns a phone's view into the parts of its page."""

import json
from functools import cache

import jinja2

from tracker.control.phones.view import Lobby, PhoneView
from tracker.core.resources import resource
from tracker.web import drawing

_PARTS = ("head", "ask", "sheet", "act", "map", "log")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("web")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["drawing"] = drawing
    return environment


def _part(name: str, view: PhoneView) -> str:
    return _templates().get_template(f"{name}.html").render(view=view).strip()


def event(view: PhoneView) -> bytes:
    """The whole view, as one server-sent event."""
    if isinstance(view, Lobby):
        parts, seated, turn = dict.fromkeys(_PARTS, "") | {"ask": _part("lobby", view)}, False, False
    else:
        parts, seated, turn = {name: _part(name, view) for name in _PARTS}, True, view.act is not None
    return f"event: view\ndata: {json.dumps({'parts': parts, 'seated': seated, 'turn': turn})}\n\n".encode()
