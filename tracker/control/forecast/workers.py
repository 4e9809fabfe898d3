"""Plays fights in other processes. A fight's dice depend only on the seed and its number."""

import gc
import multiprocessing
import os
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache

from tracker.control.forecast import fights
from tracker.control.forecast.fights import Ending
from tracker.core.engine.hooks import AnyRules
from tracker.core.state.campaign import AnyCampaign
from tracker.rules.registry import rule_set
from tracker.storage.campaign import campaign_file

MOST_JOBS = 61
"""Windows allows no more."""
_BATCH = 10


def cores() -> int:
    return min(MOST_JOBS, os.cpu_count() or 1)


@lru_cache(maxsize=8)
def _decoded(encoded: bytes) -> AnyCampaign:
    campaign = campaign_file.decode(encoded)
    gc.freeze()
    return campaign


def _play_batch(encoded: bytes, seed: int, numbers: range) -> list[Ending]:
    start = _decoded(encoded)
    return [fights.play(rule_set(start.rules), start, seed, number)[0] for number in numbers]


def _end_with_the_app() -> None:
    """A worker would otherwise wait for ever after the app was killed."""

    def wait() -> None:
        if app := multiprocessing.parent_process():
            app.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


class Workers:
    def __init__(self, jobs: int) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(jobs, spawn, _end_with_the_app)
        self._futures: list[Future[list[Ending]]] = []

    def submit(self, start: AnyCampaign, seed: int, numbers: range) -> list[Future[list[Ending]]]:
        """Campaigns do not pickle, so they are sent as they are saved."""
        encoded = campaign_file.encode(start)
        batches = (numbers[first : first + _BATCH] for first in range(0, len(numbers), _BATCH))
        futures = [self._pool.submit(_play_batch, encoded, seed, batch) for batch in batches]
        self._futures += futures
        return futures

    def close(self, *, wait: bool) -> None:
        # The pool's own `cancel_futures` does nothing once the pool has been garbage collected.
        for future in self._futures:
            future.cancel()
        self._pool.shutdown(wait)


def play_all(rules: AnyRules, start: AnyCampaign, seed: int, count: int, jobs: int) -> list[Ending]:
    if jobs == 1:
        return [fights.play(rules, start, seed, number)[0] for number in range(count)]
    workers = Workers(jobs)
    try:
        return [ending for batch in workers.submit(start, seed, range(count)) for ending in batch.result()]
    finally:
        workers.close(wait=True)
