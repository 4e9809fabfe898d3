"""The one error that a GM is meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError


class Refusal(Exception):
    """Something that cannot be done. The message says why in plain words, and nothing has changed."""


def explain(error: ValidationError) -> str:
    """The first fault that validation found, as a sentence without pydantic's wording around it."""
    fault = error.errors(include_url=False)[0]
    cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
    fields = [part for part in fault["loc"] if isinstance(part, str)]
    if not fields:
        return f"{cause}."
    field = fields[-1].replace("_", " ").capitalize()
    if fault["type"] == "missing":
        return f"{field} is needed."
    if fault["type"] == "string_too_short":
        return f"{field} cannot be empty."
    if fault["type"] in ("int_parsing", "int_type", "int_from_float"):
        return f"{field} needs a whole number."
    if fault["type"] in ("float_parsing", "float_type"):
        return f"{field} needs a number."
    if cause.startswith(("Input ", "String ")):
        return f"{field} {cause.split(' ', 1)[1]}."
    return f"{field}: {cause}."


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Turns a ValidationError into a Refusal."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(explain(error)) from error
