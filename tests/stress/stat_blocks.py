"""Mangled stat blocks: each is read or refused, and none takes long."""

import time
import traceback
from random import Random

from tests.fight import Fight
from tests.storage.importers.blocks import BLOCKS, mangled
from tracker.storage.importers import reader

SLOW_SECONDS = 2


def run(home, times, seed):
    tables, random, faults, read, slowest = {r: Fight(r).table for r in BLOCKS}, Random(seed), 0, 0, 0
    for _ in range(times):
        rules = random.choice(list(BLOCKS))
        text, start = mangled(BLOCKS[rules], random), time.perf_counter()
        try:
            read += not reader.read(tables[rules], "block.txt", text.encode()).empty
        except Exception:
            faults += 1
            print(rules, repr(text[:600]), traceback.format_exc(limit=-2))
        slowest = max(slowest, took := time.perf_counter() - start)
        if took > SLOW_SECONDS:
            faults += 1
            print(f"{took:.1f} s: {rules} {text[:600]!r}")
    print(f"stat blocks: {times:,} mangled, {read:,} read, {faults} faults, the slowest {slowest:.2f} s")
    return faults
