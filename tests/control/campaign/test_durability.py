"""Nothing that was called saved is lost, and any mistake can be taken back after a restart."""

import contextlib
import errno
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import deque
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tracker.cli import main
from tracker.control.campaign.document import Document
from tracker.control.commands import parser
from tracker.core.dice.questions import Answer
from tracker.core.errors import Refusal
from tracker.core.state.board import Backdrop
from tracker.storage.atomic import write_atomically
from tracker.storage.campaign import backup_folder, backups, campaign_file, pictures
from tracker.storage.campaign.encoder import Encoder
from tracker.storage.campaign.samples import load_sample


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games" / "Żółta.campaign"
    path.parent.mkdir()
    assert main(["new", str(path), "--rules", "cinematic", "--sample"]) == 0
    return path


@pytest.fixture
def document(path):
    opened = Document.open(path)
    yield opened
    opened.close(save=False)


def play(document, *lines, ask=False):
    for line in lines:
        document.controller.submit(parser.parse(document.controller.table, line), None if ask else deque())


def reopened(document):
    document.close()
    again = Document.open(document.path)
    again.close()
    return again.controller


def names(controller):
    return [c.name for c in controller.table.everyone()]


def test_a_killed_process_reopens_in_the_middle_of_its_prompt(path):
    script = """
import os, sys, time
from pathlib import Path
from tracker.control.campaign.document import Document
from tracker.control.commands import parser
from tracker.core.dice.questions import Answer
document = Document.open(Path(sys.argv[1]))
document.autosave()
controller = document.controller
played = controller.submit(parser.parse(controller.table, "Mara shoot G2"))
controller.answer(dict.fromkeys(played.request, Answer(total=40)))
while not document.saved:
    time.sleep(0.01)
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    controller = reopened(Document.open(path))
    assert [question.purpose for question in controller.pending.result.request.values()] == [
        "location",
        "damage",
    ]
    assert controller.can_go_back


def test_do_takes_only_undo_while_a_prompt_waits(document, capsys):
    play(document, "Mara shoot G2", ask=True)
    document.close()
    assert main(["do", str(document.path), "next"]) == 1
    assert "is waiting" in capsys.readouterr().err
    assert main(["do", str(document.path), "undo", "next"]) == 0


def test_a_deleted_character_comes_back_after_a_restart(document):
    start = document.controller.campaign
    play(document, "Mara remove", "next", "next")
    document.controller.undo()
    controller = reopened(document)
    controller.redo()
    for _ in range(3):
        controller.undo()
    assert campaign_file.encode(controller.campaign) == campaign_file.encode(start)


def test_two_hundred_steps_survive_and_the_history_stays_small(document, monkeypatch):
    monkeypatch.setattr("tracker.control.campaign.journal._MOST_LINES", 280)
    for value in range(300):
        play(document, f"Juno initiative {value}")
        if value % 10 == 0:
            document.flush()
    controller = reopened(document)
    for _ in range(200):
        controller.undo()
    juno = next(c.id for c in controller.table.everyone() if c.name == "Juno")
    assert next(slot.initiative for slot in controller.table.encounter.order if juno in slot.members) == 99


def test_history_of_another_file_is_never_applied(document):
    play(document, "Mara remove")
    document.close()
    document.path.write_text(document.path.read_text("utf-8").replace("Okafor", "Obi"), "utf-8")
    assert not reopened(Document.open(document.path)).undo_label


def test_a_second_writer_is_refused_until_the_first_closes(document, capsys):
    assert main(["do", str(document.path), "next"]) == 1
    assert "open in another window" in capsys.readouterr().err
    assert main(["export", str(document.path), "--log"]) == 0
    document.close()
    assert main(["do", str(document.path), "next"]) == 0


def test_a_change_from_outside_loses_neither_version(document):
    theirs = document.path.read_bytes().replace(b"Okafor", b"Obi")
    document.path.write_bytes(theirs)
    play(document, "Juno rename Jay")
    document.flush()
    (aside,) = document.path.parent.glob("*changed elsewhere*")
    assert aside.read_bytes() == theirs
    assert aside.name in document.news
    assert {"Jay", "Okafor"} <= set(names(reopened(document)))


@pytest.mark.parametrize("step", ["open", "fsync", "replace"])
def test_a_failure_at_any_step_keeps_the_old_file_and_a_rescue_copy(document, monkeypatch, step):
    before, folder = document.path.read_bytes(), document.path.parent
    owner = os if step == "fsync" else Path
    real = getattr(owner, step)

    def failing(subject, *arguments, **named):
        ours = (
            any(os.fstat(subject).st_ino == p.stat().st_ino for p in folder.iterdir())
            if step == "fsync"
            else subject.parent == folder
        )
        if ours and "rb" not in (*arguments, named.get("mode")):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(subject, *arguments, **named)

    play(document, "Juno rename Jay")
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, failing)
        document.flush()
    assert "No space left" in document.problem
    assert not document.saved
    assert document.path.read_bytes() == before
    assert not list(folder.glob("*.tmp"))
    assert b"Jay" in document.backups.last_good().path.read_bytes()
    document.flush()
    assert (document.problem, document.saved) == ("", True)
    assert backups.RESCUE not in [backup.name for backup in document.backups.listed()]


def test_a_file_held_for_a_moment_is_retried(document, monkeypatch):
    real, refusals = Path.replace, [PermissionError(), PermissionError()]

    def held(source, target):
        if target == document.path and refusals:
            raise refusals.pop()
        return real(source, target)

    monkeypatch.setattr(Path, "replace", held)
    play(document, "next")
    document.flush()
    assert (document.saved, refusals) == (True, [])


def test_a_cut_file_is_replaced_by_its_backup_only_after_being_kept(document):
    play(document, "Juno rename Jay")
    document.close()
    cut = document.path.read_bytes()[:3000]
    document.path.write_bytes(cut)
    with pytest.raises(Refusal, match="cut short at line"):
        Document.open(document.path)
    assert document.path.read_bytes() == cut
    kept = backup_folder.last_at(document.path)
    assert "Jay" in names(reopened(Document.recovered(document.path, kept, kept.last_good())))
    assert cut in [backup.path.read_bytes() for backup in document.backups.listed()]


def test_restoring_keeps_what_it_replaces(document):
    document.back_up("Before the ambush")
    play(document, "Mara remove")
    document.restore(document.backups.listed()[0])
    assert "Mara" in names(document.controller)
    assert "Mara" not in [
        c.name for c in campaign_file.load(document.backups.listed()[0].path).encounter.combatants.values()
    ]


def test_backups_are_made_as_play_goes_on(document, monkeypatch):
    monkeypatch.setattr(backups, "BACKUP_SECONDS", -1)
    for _ in range(3):
        play(document, "next")
        document.flush()
    assert [(b.encounter, b.round) for b in document.backups.listed()] == [("Warehouse ambush", 1)] * 4


def test_backups_thin_out_by_hour_day_and_week():
    now = datetime(2030, 6, 30, 23, 59)
    made = [
        backups.Backup(Path(), now - timedelta(minutes=20 * n), name="Mine" * (n == 5000))
        for n in range(72 * 70)
    ]
    extra = set(backups.surplus(made, now))
    kept = [now - backup.made for backup in made if backup not in extra]
    assert sum(age < timedelta(days=1) for age in kept) == 12 + 20
    assert sum(timedelta(days=1) <= age < timedelta(days=31) for age in kept) == 30
    assert sum(age >= timedelta(days=31) for age in kept) == 6 + 1


def test_an_encoder_that_remembers_writes_what_a_new_one_would(document):
    encoder, controller, dice = Encoder(), document.controller, random.Random(1)
    lines = ["next", "Juno takes 9 torso", "g1 shoot Juno range=10", "g2 is Prone", "Mara initiative 7"]
    for _ in range(60):
        with contextlib.suppress(Refusal):
            if dice.random() < 0.2:
                controller.undo()
            else:
                play(document, dice.choice(lines))
        assert b"".join(encoder.pieces(controller.campaign)) == campaign_file.encode(controller.campaign)


def test_a_rescue_copy_outlasts_later_runs_and_their_rescue_copies(path):
    path.chmod(0o444)
    for name in ("Jay", "Jo"):
        document = Document.open(path)
        play(document, f"Juno rename {name}")
        document.close()
    path.chmod(0o644)
    document = Document.open(path)
    play(document, "next")
    document.close()
    newer, older = (offer.path.read_bytes() for offer in document.offers())
    assert b'"Jo"' in newer and b'"Jay"' in older


@pytest.mark.parametrize("how", ["save as", "rename", "move", "copy"])
def test_backups_and_history_follow_the_campaign(tmp_path, how):
    document = Document.untitled(load_sample("cinematic"))
    play(document, "Mara remove")
    document.back_up("Before the ambush")
    document.save_as(path := tmp_path / "first.campaign")
    document.close()
    (tmp_path / "elsewhere").mkdir()
    if how == "rename":
        path = path.rename(tmp_path / "second.campaign")
    elif how != "save as":
        path = Path(getattr(shutil, how)(path, tmp_path / "elsewhere"))
    document = Document.open(path)
    document.close()
    assert "Before the ambush" in [backup.name for backup in document.backups.listed()]
    assert (document.controller.undo_label, document.offers()) == ("removing Mara", [])


def show_map_picture(document, picture):
    campaign = document.controller.campaign
    backdrop = Backdrop(picture=picture, size=(10, 10)) if picture else None
    encounter = campaign.encounter.but(board=campaign.encounter.board.but(backdrop=backdrop))
    document.controller.change("a picture", campaign.but(encounters=(encounter,)))
    document.flush()


PICTURE = f"{'a' * 24}.png"


def test_a_picture_comes_back_with_the_backup_of_a_deleted_campaign(document):
    pictures.store(document.path, {PICTURE: b"map"})
    show_map_picture(document, PICTURE)
    document.close()
    shutil.rmtree(document.path.parent)
    kept = backup_folder.last_at(document.path)
    again = Document.recovered(document.path, kept, kept.last_good())
    again.close()
    assert (pictures.folder_of(again.path) / PICTURE).read_bytes() == b"map"


def test_a_removed_picture_comes_back_with_undo_after_save_as(document, tmp_path):
    pictures.store(document.path, {PICTURE: b"map"})
    show_map_picture(document, PICTURE)
    show_map_picture(document, None)
    document.save_as(tmp_path / "copy.campaign")
    document.controller.undo()
    document.flush()
    assert (pictures.folder_of(document.path) / PICTURE).read_bytes() == b"map"


def test_save_as_backs_up_the_file_that_it_replaces_even_of_a_newer_format(document, tmp_path):
    newer = b'{"format": 99}'
    (tmp_path / "theirs.campaign").write_bytes(newer)
    document.save_as(tmp_path / "theirs.campaign")
    assert newer in [backup.path.read_bytes() for backup in document.backups.listed() if backup.name]


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot change the time zone of a process")
def test_backups_keep_their_order_when_the_clocks_go_back(document, monkeypatch):
    with monkeypatch.context() as patch:
        for zone in ("UTC-2", "UTC-1"):
            patch.setenv("TZ", zone)
            time.tzset()
            document.back_up(zone)
    time.tzset()
    assert [backup.name for backup in document.backups.listed() if backup.name] == ["UTC-1", "UTC-2"]


def test_save_as_removes_the_untitled_file_although_it_is_held_for_a_moment(tmp_path, monkeypatch):
    document = Document.untitled(load_sample("zones"))
    document.flush()
    old, real, refusals = document.path, Path.unlink, [PermissionError()]

    def held(path, **named):
        if path == old and refusals:
            raise refusals.pop()
        real(path, **named)

    monkeypatch.setattr(Path, "unlink", held)
    document.save_as(tmp_path / "mine.campaign")
    document.close()
    assert not (old.exists() or refusals)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no fcntl")
def test_a_mac_is_asked_to_flush_the_drive_itself(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda descriptor, command: asked.append(command))
    write_atomically(tmp_path / "file", b"text")
    assert asked == [51]


def test_a_bom_crlf_and_reordered_keys_are_fine():
    sample = load_sample("cinematic")
    text = json.dumps(dict(reversed(json.loads(campaign_file.encode(sample)).items())), indent=2)
    assert campaign_file.decode(text.replace("\n", "\r\n").encode("utf-8-sig")) == sample


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda e: e["combatants"]["c2"].update(wounds="many"),
            "Warehouse ambush › combatants › Mara › wounds",
        ),
        (lambda e: e["combatants"].pop("c2"), "the order names “c2”"),
        (lambda e: e["combatants"]["c2"].update(cover="gone"), "Mara is behind “gone”"),
        (lambda e: e["clock"].update(slot="nobody"), "the turn belongs to “nobody”"),
    ],
)
def test_a_hand_edit_gone_wrong_is_named(path, change, message):
    data = json.loads(path.read_bytes())
    change(data["encounters"][0])
    path.write_text(json.dumps(data))
    with pytest.raises(Refusal, match=message):
        Document.open(path)


def test_save_as_takes_the_history_and_the_lock_along(document, tmp_path):
    old = document.path
    played = document.controller.submit(parser.parse(document.controller.table, "Mara takes 20 torso"))
    document.controller.answer(dict.fromkeys(played.request, Answer(called=True)))
    document.save_as(tmp_path / "copy.campaign")
    assert main(["do", str(old), "next"]) == 0
    assert reopened(document).undo_label == "the hit on Mara"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_a_private_file_stays_private(path):
    path.chmod(0o600)
    assert main(["do", str(path), "next"]) == 0
    assert path.stat().st_mode & 0o777 == 0o600
