"""A campaign as one readable, versioned JSON file."""

import json
from pathlib import Path

from pydantic import ValidationError

from tracker.core.errors import Refusal, explain
from tracker.core.state import AnyCampaign
from tracker.rules.registry import rule_set
from tracker.storage.atomic import write_atomically

FORMAT = 1
EXTENSION = ".campaign"


def encode(campaign: AnyCampaign) -> bytes:
    return b'{\n "format": %d,' % FORMAT + campaign.model_dump_json(indent=1).encode()[1:] + b"\n"


def decode(content: bytes) -> AnyCampaign:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is damaged or cut short at line {error.lineno}, column {error.colno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("It is not a campaign file.") from error
    if not isinstance(data, dict) or not isinstance(data.get("format"), int):
        raise Refusal("It is not a campaign file.")
    if data.pop("format") > FORMAT:
        raise Refusal("It was saved by a newer version of Encounter Tracker. Update the app to open it.")
    try:
        campaign = rule_set(str(data.get("rules"))).campaign_type.model_validate(data)
    except ValidationError as error:
        place = " › ".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"Something is wrong at {place}. {explain(error)}") from error
    if all(encounter.id != campaign.current for encounter in campaign.encounters):
        raise Refusal("Its current encounter is missing.")
    return campaign


def load(path: Path) -> AnyCampaign:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise Refusal(f"{path.name} cannot be opened: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be opened. {refusal} The file has not been changed.") from refusal


def save(path: Path, campaign: AnyCampaign) -> None:
    try:
        write_atomically(path, encode(campaign))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be saved: {error.strerror}.") from error
