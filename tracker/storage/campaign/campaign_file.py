"""A campaign as one readable, versioned JSON file."""

import contextlib
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from tracker.core.errors import Refusal, explain
from tracker.core.state.campaign import AnyCampaign
from tracker.rules.registry import rule_set
from tracker.storage.atomic import write_atomically
from tracker.storage.campaign import migrations
from tracker.storage.campaign.encoder import Encoder
from tracker.storage.campaign.migrations import FORMAT

EXTENSION = ".campaign"
PACK_EXTENSION = ".campaignpack"
MOST_BYTES = 200_000_000
_HEADER_BYTES = 200


class NewerFormat(Refusal):
    """The file is sound, so no backup is wanted in its place."""


def encode(campaign: AnyCampaign) -> bytes:
    return b"".join(Encoder().pieces(campaign))


def digest_of(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


def _header(content: bytes) -> dict[str, Any]:
    """The file's first few keys, which are its format and rule set if this app wrote it."""
    with contextlib.suppress(ValueError, TypeError):
        return dict(from_json(content[:_HEADER_BYTES], allow_partial=True))
    return {}


def is_current(content: bytes) -> bool:
    """Whether it starts as this version would write it."""
    return _header(content).get("format") == FORMAT


def decode(content: bytes) -> AnyCampaign:
    if is_current(content) and (rules := _header(content).get("rules")):
        # The slower way below can name the place of a fault.
        with contextlib.suppress(ValidationError):
            return _with_current(rule_set(str(rules)).schema.campaign_type.model_validate_json(content))
    data = _migrated(_parsed(content))
    try:
        return _with_current(rule_set(str(data.get("rules"))).schema.campaign_type.model_validate(data))
    except ValidationError as error:
        place = _place(data, error.errors()[0]["loc"])
        raise Refusal(f"Something is wrong at {place}. {explain(error)}") from error


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(content)
        # Half of a surrogate pair is valid JSON, but could never be saved again.
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Refusal(f"It is damaged or cut short at line {error.lineno}, column {error.colno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("It is damaged, or is not a campaign file.") from error
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise Refusal("It is not a campaign file.")
    return data


def _migrated(data: dict[str, Any]) -> dict[str, Any]:
    found = data["format"]
    if found > FORMAT:
        raise NewerFormat("It was saved by a newer version of Encounter Tracker. Update the app to open it.")
    if found < 1:
        raise Refusal(f"It says that its format is {found}, and there has never been such a format.")
    return data if found == FORMAT else migrations.from_format_1(data)


def _with_current(campaign: AnyCampaign) -> AnyCampaign:
    if all(encounter.id != campaign.current for encounter in campaign.encounters):
        raise Refusal(f"Its current encounter, “{campaign.current}”, is missing.")
    return campaign


def _place(data: Any, path: tuple[int | str, ...]) -> str:
    """With names in place of ids and positions, where there are any."""
    words = []
    for part in path:
        try:
            data = data[part]
        except (LookupError, TypeError):
            words += [str(part)] if part is path[-1] else []
            continue
        name = data.get("name") if isinstance(data, dict) else None
        if isinstance(name, str) and name:
            words.append(name)
        else:
            words.append(str(part + 1 if isinstance(part, int) else part))
    return " › ".join(words) or "the top"


def read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{path.name} is over {MOST_BYTES // 1_000_000} MB, too large for a campaign.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path.name} cannot be opened: {error.strerror}.") from error


def refused(path: Path, cause: Refusal) -> Refusal:
    return type(cause)(f"{path.name} cannot be opened. {cause} The file has not been changed.")


def load(path: Path) -> AnyCampaign:
    content = read(path)
    try:
        return decode(content)
    except Refusal as refusal:
        raise refused(path, refusal) from refusal


def save(path: Path, campaign: AnyCampaign) -> None:
    try:
        write_atomically(path, encode(campaign))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be saved: {error.strerror}.") from error


def schema(rules: str) -> str:
    """A JSON Schema for that rule set's campaigns."""
    described = rule_set(rules).schema.campaign_type.model_json_schema()
    described["properties"]["rules"] = {"const": rules}
    described["required"] = ["format", *described["required"]]
    described["title"] = f"Encounter Tracker campaign, {rules} rules, format {FORMAT}"
    return (
        json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **described}, indent=1) + "\n"
    )
