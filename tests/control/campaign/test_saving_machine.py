"""Random play against a hostile disk. After every step, all play is in the file or on offer."""

import contextlib
import errno
import itertools
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tracker.control.campaign.document import Document
from tracker.core.errors import Refusal
from tracker.rules.registry import rule_set
from tracker.storage.campaign import backup_folder, campaign_file

running = precondition(lambda self: self.document is not None)
on_disk = precondition(lambda self: self.path.exists())


def name_in(path):
    """Each move of play gives the campaign a new name, which then stands for its whole state."""
    with contextlib.suppress(Refusal):
        return campaign_file.load(path).name
    return None


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.exits = contextlib.ExitStack()
        root = Path(self.exits.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.games, self.home = root / "games", root / "home"
        self.games.mkdir()
        (root / "temporary").mkdir()
        self.full, self.numbers = [], itertools.count()
        patch, real_open = self.exits.enter_context(pytest.MonkeyPatch.context()), Path.open

        def limited_open(path, mode="r", *arguments, **named):
            if "r" not in mode and any(path.is_relative_to(folder) for folder in self.full):
                raise OSError(errno.ENOSPC, "No space left on device")
            return real_open(path, mode, *arguments, **named)

        patch.setattr(Path, "open", limited_open)
        patch.setattr(os, "fsync", lambda descriptor: None)
        patch.setattr(tempfile, "tempdir", str(root / "temporary"))
        patch.setenv("ENCOUNTER_TRACKER_HOME", str(self.home))
        self.document = Document.untitled(rule_set("squad").new_campaign("First"))
        self.document.back_up("By hand")
        self.document.save_as(self.games / "first.campaign")
        self.path, self.oldest = self.document.path, self.document.path.read_bytes()
        self.last_opened = self.left = None
        """What was on the screen at the last quit, until the next start has shown it or offered it."""

    def teardown(self):
        if self.document:
            self.document.close(save=False)
        self.exits.close()

    def fresh_path(self):
        return self.games / f"game {next(self.numbers)}.campaign"

    def write_from_outside(self, content):
        self.path.unlink(missing_ok=True)
        with open(self.path, "wb") as file:  # noqa: PTH123 - another program, which found room
            file.write(content)

    @running
    @rule()
    def play(self):
        controller = self.document.controller
        controller.change("a move", controller.campaign.but(name=f"Move {next(self.numbers)}"))

    @running
    @rule()
    def undo(self):
        with contextlib.suppress(Refusal):
            self.document.controller.undo()

    @running
    @rule()
    def save_as(self):
        try:
            self.document.save_as(self.fresh_path())
        except Refusal:
            assert self.full
        self.path = self.document.path

    @running
    @rule(pick=st.integers(0, 9))
    def restore(self, pick):
        backups = [backup for backup in self.document.backups.listed() if name_in(backup.path)]
        self.document.restore(backups[pick % len(backups)])

    @running
    @rule()
    def quit(self):
        self.left, self.last_opened = self.document.controller.campaign.name, self.path
        self.document.close()
        assert self.document.saved or self.document.problem
        self.document = None

    @precondition(lambda self: self.document is None)
    @rule(accept=st.booleans())
    def start(self, accept):
        try:
            document = Document.open(self.path)
        except Refusal:
            # Nothing ties an unreadable file to a new name, so the app starts where it left off.
            backups = backup_folder.last_at(self.last_opened)
            document = Document.recovered(self.last_opened, backups, backups.last_good())
        self.document, self.path = document, document.path
        offers = document.offers()
        if document.controller.campaign.name != self.left:
            assert offers and name_in(offers[0].path) == self.left
        if offers and accept:
            document.restore(offers[0])
        for offer in document.offers():
            document.decline(offer)

    @on_disk
    @rule()
    def replace_with_an_older_copy(self):
        self.write_from_outside(self.oldest)

    @on_disk
    @rule()
    def empty(self):
        self.write_from_outside(b"")

    @on_disk
    @rule()
    def delete(self):
        self.path.unlink()

    @on_disk
    @rule()
    def rename(self):
        renamed = self.path.rename(self.fresh_path())
        if self.document is None:
            self.path = renamed

    @on_disk
    @rule(mode=st.sampled_from([0o444, 0o644]))
    def mark_read_only_or_not(self, mode):
        self.path.chmod(mode)

    @rule(folders=st.sampled_from([(), (), ("games",), ("games", "home")]))
    def fill_or_free_the_disk(self, folders):
        self.full[:] = [getattr(self, folder) for folder in folders]

    @invariant()
    def saved_is_true_or_the_play_is_on_offer(self):
        if document := self.document:
            document.flush()
            on_screen = document.controller.campaign.name
            if document.saved:
                assert (name_in(document.path), document.problem) == (on_screen, "")
            else:
                assert document.problem and name_in(document.rescue.path) == on_screen
                assert document.rescue in document.backups.listed()

    @invariant()
    def backups_follow_the_campaign(self):
        if self.document:
            assert "By hand" in [backup.name for backup in self.document.backups.listed()]


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=30, phases=[Phase.generate])
