"""Twelve phones that send nothing but malformed and late requests, to 127.0.0.1."""

import json
import sys
from collections import Counter
from random import Random

from tests.web.client import Client

PHONES = 12
_KINDS = ("answer", "pick", "point", "send", "take back", "end turn")


def seated(gm, count):
    """Clients with seats, for the first so many players' characters. Phones must be on."""
    host = gm.window.phones.host
    clients = [Client(host.server.link) for _ in range(count)]
    for client, sheet in zip(clients, host.players.characters(), strict=False):
        client.listen()
        host.seats.ask(client.phone, sheet.id)
        host.seats.let_in(client.phone)
    gm.settle()
    return clients


def flood(clients, times, tickets=("", "stale")):
    """Counts the replies by status."""
    random, statuses = Random(1), Counter()
    for _ in range(times):
        late = {
            "do": random.choice(_KINDS),
            "ticket": random.choice(tickets),
            "value": str(random.randint(1, 47)),
        }
        body = json.dumps(late).encode()
        if random.random() < 0.5:
            body = random.choice(
                [body[: random.randrange(len(body))], random.randbytes(40), body * 60, b"[]"]
            )
        statuses[random.choice(clients).request("POST", "do", body).status] += 1
    return statuses


if __name__ == "__main__":
    link, times, *cookies = sys.argv[1:]
    print(dict(flood([Client(link, cookie) for cookie in cookies], int(times))))
