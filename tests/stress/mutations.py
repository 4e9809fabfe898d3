"""Damaged saves and import files. Each must give a result or a clear refusal, and quickly."""

import contextlib
import json
import signal
from collections import Counter, deque
from pathlib import Path
from random import Random

from tests import chance
from tests.fight import Fight
from tests.storage.importers import files as made_up
from tests.storage.importers.test_foundry import BEAST, MARINE, SOLO
from tests.stress import Faults
from tracker.control.campaign import importing
from tracker.control.play.controller import Controller
from tracker.control.views.players import Showing, players_view
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS
from tracker.storage import rosters
from tracker.storage.campaign import campaign_file, integrity
from tracker.storage.campaign.samples import load_sample, sample_names
from tracker.storage.exporters import exports
from tracker.storage.importers import reader

DATA = Path(__file__).parent.parent / "data"
SECONDS = 20
ODD = [
    None,
    True,
    0,
    -1,
    7,
    10**12,
    1e308,
    "",
    "c2",
    "c999",
    "⟦c1⟧",
    "x" * 500,
    [],
    {},
    [[]],
    [0, 0],
    {"name": 1},
]
JUNK = [b"\0", b"\xff", b'"', b",", b";", b"\n", b"-", b"9" * 30, b"{", b"]", b"d", b" of ", b"\xef\xbb\xbf"]


def _with_bytes_changed(content, random):
    changed = bytearray(content)
    for _ in range(random.randint(1, 3)):
        at, span = random.randrange(len(changed) + 1), random.choice((0, 1, 1, 1, 4, 40))
        changed[at : at + span] = random.choice(
            [*JUNK, b"", random.randbytes(1), changed[at // 2 : at // 2 + span]]
        )
    return bytes(changed[: random.randrange(len(changed) + 1)] if random.random() < 0.05 else changed)


def _with_a_value_changed(content, random):
    data, places = json.loads(content), []

    def gather(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            places.append((node, key))
            if key != "log" or random.random() < 0.1:
                gather(node[key])

    gather(data)
    node, key = random.choice(places)
    if random.random() < 0.25:
        del node[key]
    else:
        alike = [
            n[k] for n, k in random.sample(places, min(30, len(places))) if type(n[k]) is type(node[key])
        ]
        node[key] = json.loads(json.dumps(random.choice(alike if alike and random.random() < 0.6 else ODD)))
    return json.dumps(data).encode()


def _play_a_little(controller, random):
    kinds = chance.formed_actions(controller.rules.id)
    for kind in (
        *random.sample(kinds, 2),
        random.choice([k for k in kinds if k.attack]),
        controller.rules.actions["next"],
    ):
        with contextlib.suppress(Refusal):
            draft = chance.make_up(controller.table, kind, random)
            if action := draft and draft.form(controller.table).action:
                controller.submit(action, deque())
    players_view(controller.table, [], Showing())
    rosters.roster_csv(controller.table)
    exports.log_markdown(controller.table.encounter)
    campaign_file.decode(campaign_file.encode(controller.campaign))


def _open_save(content):
    integrity.check(campaign := campaign_file.decode(content))
    return Controller(campaign)


def _import(rules, name, content, home):
    controller = Fight(rules).controller
    found = reader.read(controller.table, name, content)
    if found.problems:
        raise Refusal(found.problems[0])
    importing.bring_in(controller, home / "import.campaign", [found])
    return controller


def _seeds():
    """Each is a rule set, a file's name, and its content."""
    saves = [(name.split("/")[0], "", campaign_file.encode(load_sample(name))) for name in sample_names()]
    files = [
        (rules, "ours.csv", rosters.roster_csv(Fight(rules, sample=True).table).encode())
        for rules in RULE_SETS
    ]
    files += [(rules, "theirs.csv", (DATA / f"roster-{rules}.csv").read_bytes()) for rules in RULE_SETS]
    others = {
        "party.xlsx": made_up.xlsx_of(Party=made_up.xlsx_rows(made_up.PARTY)),
        "party.ods": made_up.ods(made_up.PARTY),
        "map.png": made_up.png(),
        "map.dd2vtt": json.dumps(made_up.two_rooms()).encode(),
        "solo.json": json.dumps(SOLO).encode(),
        "pack.db": "\n".join([json.dumps(SOLO)] * 2).encode(),
    }
    files += [("cinematic", name, content) for name, content in others.items()]
    return saves, files + [("zones", "actor.json", json.dumps(actor).encode()) for actor in (MARINE, BEAST)]


def _too_slow(number, frame):
    raise TimeoutError(f"still busy after {SECONDS} s")


def run(home, times, seed):
    faults, results, (saves, files) = Faults(), Counter(), _seeds()
    signal.signal(signal.SIGALRM, _too_slow)
    for number in range(times):
        random = Random(f"{seed} {number}")
        rules, name, content = random.choice(files if number % 2 else saves)
        by_value = content[:1] == b"{" and not name.endswith(".db") and random.random() < 0.75
        content = (_with_a_value_changed if by_value else _with_bytes_changed)(content, random)
        signal.alarm(SECONDS)
        try:
            try:
                controller = _import(rules, name, content, home) if name else _open_save(content)
            except Refusal:
                results["refused"] += 1
                continue
            _play_a_little(controller, random)
            results["played"] += 1
        except Exception as error:
            faults.note(error, f"mutation {number} of {rules} {name}")
        finally:
            signal.alarm(0)
    print(f"{times} files: {results['played']} played, {results['refused']} refused; {len(faults)} faults")
    return len(faults)
