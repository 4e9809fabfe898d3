import html
import re

import pytest

from tests.fight import Fight
from tests.storage.importers.files import PARTY, imported
from tracker.control.views import printout
from tracker.rules.registry import RULE_SETS


def rows(page):
    """The words of each table row."""
    texts = (html.unescape(re.sub("<[^>]+>", " ", row)) for row in re.findall("<tr>(.*?)</tr>", page))
    return [" ".join(text.split()) for text in texts]


def pages(fight, name):
    return printout.sheet_html(fight.table, fight[name]), "".join(printout.summary(fight.table))


def test_each_wound_level_has_its_saves_and_ammunition_has_its_own_line():
    sheet, summary = pages(Fight(sample=True), "Mara")
    assert any(
        "Light stun 8 Serious stun 7 Critical stun 6 Mortal 0 stun 5 death 8" in r for r in rows(sheet)
    )
    assert any("stun / death Light 8 Serious 7 Critical 6 Mortal 0 5 / 8" in r for r in rows(summary))
    for page in (sheet, summary):
        assert any(re.fullmatch(r"Heavy pistol (\(8\) )?□□□□□ □□□", row) for row in rows(page))


def test_unnamed_armour_is_not_printed_as_a_name(tmp_path):
    assert not any("Armour" in page for page in pages(imported(PARTY, tmp_path), "Żaneta"))


def test_a_zones_summary_has_each_weapons_bonus_and_range():
    sheet, summary = pages(Fight("zones", sample=True), "Rook")
    assert any(re.search("Carbine Damage 2 .*Bonus 1 Min range short Range long", r) for r in rows(summary))
    assert "Kind" not in sheet + summary


def test_kin_share_their_gear_and_keep_their_own_figures():
    (block,) = (b for b in printout.summary(Fight(sample=True).table)[1:] if "Ganger" in b)
    assert block.count("Knife") == 1
    assert [row[:8] for row in rows(block) if "9 of 10" in row] == ["Ganger 1"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_what_the_gm_typed_stays_text_on_paper(rules):
    fight = Fight(rules)
    fight.add("<i>Ada", side="<i>Crew", notes="<i>")
    assert not any("<i>" in page for page in pages(fight, "<i>Ada"))
