"""Kills a playing process at random moments. Its file must open, with all that it called saved."""

import contextlib
import os
import signal
import time
from collections import deque
from random import Random

from tests import chance
from tracker.control.campaign import document as documents
from tracker.control.campaign.document import Document
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.samples import load_sample

FRESH_EVERY = 25


def _count(campaign):
    return int(campaign.name) if campaign.name.isdigit() else 0


def _play(path, random, pipe):
    # With no pause between saves, most kills land inside one.
    documents._SETTLE_SECONDS = 0
    document = Document.open(path)
    document.autosave()
    controller, kinds = document.controller, chance.formed_actions(document.controller.rules.id)
    controller.cancel()
    os.write(pipe, b"%d\n" % _count(controller.campaign))
    while True:
        draft = chance.make_up(controller.table, random.choice(kinds), random)
        with contextlib.suppress(Refusal):
            if action := draft and draft.form(controller.table).action:
                controller.submit(action, deque())
        controller.change("counting", controller.campaign.but(name=str(_count(controller.campaign) + 1)))
        time.sleep(random.uniform(0, 0.012))
        if document.saved:
            os.write(pipe, b"%d\n" % _count(controller.campaign))


def run(home, times, seed):
    random, lost, mid_write = Random(seed), 0, 0
    for kill in range(times):
        if kill % FRESH_EVERY == 0:
            path = home / f"{kill}.campaign"
            campaign_file.save(path, load_sample(list(RULE_SETS)[kill // FRESH_EVERY % len(RULE_SETS)]))
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                _play(path, Random(kill), writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as said:
            first = said.readline()
            time.sleep(random.uniform(0, 0.15))
            os.kill(child, signal.SIGKILL)
            killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
            acknowledged = int((first + said.read()).split()[-1])
        mid_write += any(home.glob(".*.tmp"))
        document = Document.open(path)
        count = _count(document.controller.campaign)
        lost += not killed or count < acknowledged or (count > 0 and not document.controller.undo_label)
        document.close(save=False)
    print(
        f"{times} kills, {mid_write} of them with a file half written: {lost} lost an action or their history"
    )
    return lost
