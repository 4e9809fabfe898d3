import csv
import io
import multiprocessing

from tests.core.tactics.duels import mirror
from tests.fight import Fight
from tracker import cli
from tracker.storage.campaign import campaign_file


def saved(tmp_path, fight):
    (path := tmp_path / "game.campaign").write_bytes(campaign_file.encode(fight.controller.campaign))
    return path


def test_a_seed_gives_the_same_csv_for_any_number_of_jobs(tmp_path, capsys):
    path = saved(tmp_path, mirror("tactical", 2))
    before, outputs = path.read_bytes(), []
    for seed, jobs in ((5, 1), (5, 2), (6, 1)):
        assert cli.main(["forecast", str(path), "--fights=25", f"--seed={seed}", f"--jobs={jobs}"]) == 0
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1] != outputs[2]
    blue, red, *_ = rows = list(csv.DictReader(io.StringIO(outputs[0])))
    assert list(blue) == ["Name", "Side", "Wins", "Hurt", "Down", "Dead"] and len(rows) == 4
    assert float(blue["Wins"]) + float(red["Wins"]) == 100
    assert path.read_bytes() == before and not multiprocessing.active_children()


def test_one_side_is_no_fight(tmp_path, capsys):
    fight = Fight()
    fight.do("add 2 Ganger")
    assert cli.main(["forecast", str(saved(tmp_path, fight))]) == 1
    assert "two sides" in capsys.readouterr().err
