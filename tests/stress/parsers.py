"""A coverage-guided run, by atheris, on the dice, command and roster parsers."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
SEEDS = {
    "dice": [b"2d6+1d3+1", b"8d10x3.5", b"4d6kh2", b"=23", b"14 torso", b"2/1", b"6 4 3"],
    "commands": [
        b"0g2 burst mara range=10",
        b"0g1,g2 takes 14 torso ap",
        b"0add 4 ganger side=Gang",
        b"1fire 3,4 2",
    ],
    "rosters": [b"%d" % n + path.read_bytes() for n in range(5) for path in sorted(DATA.glob("*.csv"))],
}
SHARE = {"dice": 1, "commands": 0.25, "rosters": 0.1}
"""Of the runs: the slower parsers get fewer."""


def run(home, times, seed):
    faults = 0
    for name, seeds in SEEDS.items():
        (corpus := home / name).mkdir()
        for number, content in enumerate(seeds):
            (corpus / str(number)).write_bytes(content)
        runs = int(times * SHARE[name])
        options = [
            f"-runs={runs}",
            f"-seed={seed}",
            "-timeout=20",
            "-max_len=600",
            f"-artifact_prefix={home}/",
        ]
        command = [sys.executable, "-m", __name__, name, str(corpus), *options]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        verdict = "a fault" if done.returncode else "no faults"
        reached = re.findall(r"cov: (\d+)", done.stderr)[-1:]
        print(f"{runs} inputs to {name}, {''.join(reached)} edges: {verdict}")
        if done.returncode:
            print(done.stdout[-1500:], done.stderr[-700:])
            faults += 1
    return faults


def _fuzz(name):
    import atheris

    with atheris.instrument_imports(include=["tracker"]):
        from tests.fight import Fight
        from tracker.control.commands import parser
        from tracker.core.dice import expression, typed_results
        from tracker.core.dice.questions import HIT_OR_MISS, Roll
        from tracker.core.errors import Refusal
        from tracker.rules.registry import RULE_SETS
        from tracker.storage.importers import reader

        tables = [Fight(rules, sample=True).table for rules in RULE_SETS]
        assert all(table.rules.actions and table.rules.roster for table in tables)
    location = Roll(None, "where", names=(("torso", 2), ("left leg", 9)))
    attack = Roll(None, "to hit", calls=HIT_OR_MISS, explodes=True, fumbles=True)
    rows = ([attack], [Roll(None, "pool", "5d6", pool=True)], [location, Roll(None, "damage", "3d6")])

    def one(data):
        table, text = tables[data[0] % len(tables) if data else 0], data.decode(errors="ignore")
        if name == "rosters":
            reader.read(table, "roster.csv", data[1:])
        elif name == "commands":
            with contextlib.suppress(Refusal):
                parser.parse(table, text[1:])
        else:
            with contextlib.suppress(ValueError):
                expression.parse(text)
            for row in rows:
                with contextlib.suppress(Refusal):
                    typed_results.read_row(row, text)

    atheris.Setup(sys.argv[1:], one)
    atheris.Fuzz()


if __name__ == "__main__":
    _fuzz(sys.argv[1])
