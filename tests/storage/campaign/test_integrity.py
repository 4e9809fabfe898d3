import pytest

from tests.fight import Fight
from tracker.control.campaign.document import Document
from tracker.core.errors import Refusal
from tracker.storage.campaign import campaign_file


def test_a_file_whose_next_id_is_already_taken_is_refused(tmp_path):
    fight, path = Fight(), tmp_path / f"edited{campaign_file.EXTENSION}"
    fight.do("add Ganger")
    campaign, (ganger,) = fight.controller.campaign, fight.table.everyone()
    number = int(ganger.id[1:])

    path.write_bytes(campaign_file.encode(campaign.but(serial=number - 1)))
    with pytest.raises(Refusal, match=f"“{ganger.id}” is numbered above the campaign's serial"):
        Document.open(path)

    path.write_bytes(campaign_file.encode(campaign.but(serial=number)))
    Document.open(path).close(save=False)
