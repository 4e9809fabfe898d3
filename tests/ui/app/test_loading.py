"""The short cuts taken at start-up, each in a new process."""

import subprocess
import sys

import pytest

START = """
import builtins, sys
plain = builtins.compile, builtins.__import__
compiled = []
sys.addaudithook(lambda event, details: event == "compile" and compiled.append(str(details[1])))
import tracker.cli
from tracker.ui.app import application, open_window
application()
window = open_window(sample="cinematic")
assert window.session.table.everyone()
assert (builtins.compile, builtins.__import__) == plain
assert "importlib.metadata" not in sys.modules
print(any(name.startswith("shibokensupport/") for name in compiled))
window.close()
"""


def compiles_qts_helpers():
    run = subprocess.run([sys.executable, "-c", START], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return {"True": True, "False": False}[run.stdout.strip()]


@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b"0000" + b[4:]])
def test_a_second_start_compiles_nothing_and_a_cache_that_is_cut_or_foreign_is_replaced(home, damage):
    assert compiles_qts_helpers()
    cache = home / "start-up.cache"
    cache.write_bytes(damage(cache.read_bytes()))
    assert compiles_qts_helpers()
    assert not compiles_qts_helpers()


def test_the_app_starts_when_the_cache_cannot_be_written(home):
    (home / "start-up.cache").mkdir(parents=True)
    assert compiles_qts_helpers()
