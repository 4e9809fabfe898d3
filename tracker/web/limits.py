"""How much the server takes from one sender, and from all of them."""

import time

MOST_BYTES = 2048
"""In the body of one request."""
MOST_CONNECTIONS = 128
MOST_STREAMS = 32
"""Phones, and open pages, that are sent views."""
STREAMS_FOR_A_PHONE = 3
REQUESTS_A_SECOND, BURST = 10, 60
_MOST_SENDERS = 1000


class Rate:
    """A token bucket for each sender."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, sender: str) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.pop(sender, (BURST, now))
        tokens = min(BURST, tokens + (now - then) * REQUESTS_A_SECOND)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _MOST_SENDERS:
            del self._buckets[next(iter(self._buckets))]
        return tokens >= 1
