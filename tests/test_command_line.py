import csv
import io
import subprocess
import sys

import pytest

from tests.rules.cinematic.street import ROSTER
from tracker.cli import main
from tracker.core.state.library import Template
from tracker.storage.user import personal_library


@pytest.fixture
def run(tmp_path, capsys):
    path = tmp_path / "job.campaign"

    def call(command, *rest, code=0):
        assert main([command, str(path), *map(str, rest)]) == code
        out, err = capsys.readouterr()
        return err if code else out

    call.path = path
    call("new", "--rules", "cinematic")
    call("import", ROSTER)
    return call


def rows(text):
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(text))}


def test_commands_change_the_file_and_the_roster_shows_it(run):
    assert "Serious" in run("do", "mara takes 22 torso", "van takes 22 engine", "--dice", "9 5")
    roster = rows(run("export", "--roster"))
    assert [roster["Mara"][c] for c in ("Wounds", "SP Torso", "Conditions")] == ["5", "13 of 14", "Stunned"]
    assert [roster["Van"][c] for c in ("SP", "SDP", "Engine")] == ["9 of 10", "48 of 60", "8 of 20"]


def test_zones_export_with_their_fires(run):
    run("do", "zones 3x2", "fire B1 3")
    assert rows(run("export", "--zones"))["B1"] == {"Name": "B1", "FIR": "3", "Neighbours": "A1; B2; C1"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Mara takes 20 torso", "Marra aim"], "Did you mean Mara?"),
        (["Ganger aim"], "could be Ganger 1 or Ganger 2"),
        (["Mara takes 1 torso", "--dice", "4"], "left over"),
        (["Mara shoot G1", "--dice", "11"], "cannot show 11"),
        (["Mara shoot Mara"], "Mara cannot be the target"),
        (["Mara shot G1"], "Did you mean shoot?"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_the_file(run, arguments, cause):
    before = run.path.read_bytes()
    assert cause in run("do", *arguments, code=1)
    assert run.path.read_bytes() == before


def test_names_stay_text_in_exports(run):
    run("do", 'Juno rename "=1+1"', "Mara rename <b>Rex</b>", "<b>Rex</b> aim")
    assert "'=1+1" in rows(run("export", "--roster"))
    assert r"\<b\>Rex\</b\> aims" in run("export", "--log")


def test_a_newer_file_is_refused_untouched(run):
    newer = run.path.read_text().replace('"format": 2', '"format": 3')
    run.path.write_text(newer)
    assert "newer version" in run("do", "start", code=1)
    assert run.path.read_text() == newer


def test_the_subcommands_never_import_qt(run):
    script = "import sys, tracker.cli; sys.exit(tracker.cli.main() or 'PySide6' in sys.modules)"
    assert (
        subprocess.run(
            [sys.executable, "-c", script, "do", run.path, "start"], capture_output=True, check=False
        ).returncode
        == 0
    )


def test_add_finds_a_sheet_in_the_gms_own_library(run):
    personal_library.save("cinematic", [Template(kind="person", name="Boss", data={"stats": {"REF": 11}})])
    run("do", "add Boss")
    assert rows(run("export", "--roster"))["Boss"]["REF"] == "11"
