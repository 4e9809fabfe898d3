"""A campaign and its pictures as one file, to take to another computer."""

import io
import zipfile
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.storage import limits
from tracker.storage.campaign import campaign_file, pictures
from tracker.storage.exporters.exports import write

_CAMPAIGN, _PICTURES = "campaign.json", "pictures/"


def pack(campaign: AnyCampaign, campaign_path: Path, path: Path) -> int:
    """Returns how many of its pictures were missing."""
    found, out = pictures.fetch(pictures.in_use(campaign), campaign_path), io.BytesIO()
    encoded = campaign_file.encode(campaign)
    if len(encoded) + sum(map(len, found.values())) > limits.MOST_BYTES:
        raise Refusal(
            f"With its pictures this campaign is past the limit of {limits.MOST_MEGABYTES} MB for one file. "
            f"Copy {campaign_path.name} and the folder “{pictures.folder_of(campaign_path).name}” instead."
        )
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(_CAMPAIGN, encoded, zipfile.ZIP_DEFLATED)
        for name, content in found.items():
            archive.writestr(_PICTURES + name, content)
    write(path, out.getvalue())
    return len(pictures.in_use(campaign)) - len(found)


def unpack(path: Path) -> tuple[AnyCampaign, dict[str, bytes]]:
    try:
        files = limits.unzip(limits.read_file(path))
        if _CAMPAIGN not in files:
            raise Refusal("It is not a packed campaign.")
        campaign = campaign_file.decode(files[_CAMPAIGN])
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be opened. {refusal}") from refusal
    return campaign, {n: files[_PICTURES + n] for n in pictures.in_use(campaign) if _PICTURES + n in files}
