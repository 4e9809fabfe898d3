"""All that the first release saved still opens. Its files were made by that release, and never change."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest

from tracker.cli import main
from tracker.control.campaign.document import Document
from tracker.storage.campaign import campaign_file, packs
from tracker.storage.user import personal_library

SAVES = Path(__file__).parents[2] / "saves" / "format-1" / "in-play"


@pytest.fixture(params=["cinematic", "zones", "tactical", "gunfight", "squad"])
def saved(request):
    return SAVES / request.param


@pytest.fixture
def path(saved, tmp_path, home):
    """The campaign, with its backups and history where the first release kept them."""
    path = Path(shutil.copy(saved / "game.campaign", tmp_path)).resolve()
    place = hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:12]
    shutil.copytree(saved / "backups", home / "backups" / f"game {place}")
    return path


@pytest.mark.parametrize("restarts", [0, 1])
def test_the_waiting_prompt_keeps_its_answers_and_every_step_can_be_undone(saved, path, restarts):
    left = json.loads((saved / "left.json").read_bytes())
    for _ in range(restarts):
        document = Document.open(path)
        document.controller.listeners[0]()
        document.close()
        assert json.loads(path.read_bytes())["format"] == 2
    document = Document.open(path)
    controller = document.controller
    waiting = controller.pending.result
    assert [[question.who, str(question.dice)] for question in waiting.request.values()] == left["waiting"]
    # One answer in each file confirmed a warning, and is not among the questions.
    assert len(waiting.asked) == left["answered"] - 1
    controller.cancel()
    # Redo offers the cancelled prompt first, and then the steps that the file had.
    if controller.redo_label == waiting.label:
        controller.redo()
        assert controller.pending.result.request == waiting.request
        controller.cancel()
    opened = controller.campaign
    assert [controller.redo() for _ in left["redo"]] == left["redo"]
    assert [controller.undo() for _ in left["redo"] + left["undo"]] == (left["undo"] + left["redo"])[::-1]
    campaign_file.decode(campaign_file.encode(controller.campaign))
    for _ in left["undo"]:
        controller.redo()
    assert controller.campaign == opened
    document.close()


def test_the_old_file_is_kept_and_an_old_backup_restores(saved, path):
    document = Document.open(path)
    document.flush()
    by_name = {backup.name: backup for backup in document.backups.listed()}
    old = by_name["As it was before this version rewrote it"]
    assert old.path.read_bytes() == (saved / "game.campaign").read_bytes()
    assert not document.offers()
    document.restore(by_name["Before the last stand"])
    (backup,) = (saved / "backups").glob("*.campaign")
    assert document.controller.campaign.encounters == campaign_file.load(backup).encounters
    document.close()


def test_a_pack_opens(saved):
    campaign, _ = packs.unpack(saved / "game.campaignpack")
    assert campaign.encounters == campaign_file.load(saved / "game.campaign").encounters


def test_a_sheet_in_the_personal_library_keeps_every_field(saved, tmp_path, home):
    (home / "library").mkdir(parents=True)
    shutil.copy(saved / "library.json", home / "library" / f"{saved.name}.json")
    template = personal_library.load(saved.name)[0]
    path = tmp_path / "new.campaign"
    assert main(["new", str(path), "--rules", saved.name]) == 0
    document = Document.open(path)
    sheet = document.controller.rules.schema.combatant.validate_python(
        {**template.data, "id": "c9", "name": template.name}
    )
    document.close()
    assert set(template.data) <= set(sheet.model_dump())
