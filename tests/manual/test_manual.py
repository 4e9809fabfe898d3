import re

import pytest
from PySide6.QtGui import QImage

from tests.fight import Fight
from tests.manual import DOCS, lists, pictures
from tracker.control.forecast import running
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.storage.campaign.samples import load_sample
from tracker.ui.help.pages import anchor, read_pages

EVERY = {path: path.read_text("utf-8") for path in (DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md")))}
MANUAL = {page.path.relative_to(DOCS).as_posix(): page.text for page in read_pages()}
SAMPLES = {f"rules/{rules}.md": rules for rules in RULE_SETS}
SAMPLES |= {"rules/cinematic-vehicles.md": "cinematic/chase", "rules/cinematic-space.md": "cinematic/breach"}


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def examples(text, rules):
    """The commands of each paragraph or table: all under a heading Typed, and any other code with a verb."""
    verbs = "|".join(map(re.escape, rule_set(rules).actions))
    for block in prose(text).split("\n\n"):
        rows = [line.split("|") for line in block.strip().splitlines()]
        at = rows[0].index(" Typed ") if rows and " Typed " in rows[0] else None
        listed = [code for row in rows if at for code in re.findall("`([^`]+)`", row[at])]
        spans = re.findall("`([^`]+)`", block)
        yield [c for c in spans if c in listed or re.match(rf"(\w+ ){{0,2}}({verbs}) [^;:]+$", c)]


def sample_fight(sample):
    fight = Fight(sample.partition("/")[0])
    fight.controller.campaign = load_sample(sample)
    return fight


@pytest.mark.parametrize("page", MANUAL)
def test_every_typed_example_works_in_its_pages_sample(page):
    """Either straight away, or after those before it in its table."""
    sample, failed = SAMPLES.get(page, "cinematic"), []
    for lines in filter(None, examples(MANUAL[page], sample.partition("/")[0])):
        so_far = sample_fight(sample)
        for line in lines:
            try:
                so_far.do(line)
            except Refusal:
                try:
                    sample_fight(sample).do(line)
                except Refusal as refusal:
                    failed.append(f"{line}: {refusal}")
    assert not failed


def test_the_examples_are_found():
    assert all(sum(map(len, examples(MANUAL[f"rules/{rules}.md"], rules))) >= 12 for rules in RULE_SETS)


@pytest.mark.parametrize("path", EVERY, ids=lambda path: path.name)
def test_a_page_is_short_and_its_links_lead_somewhere(path):
    assert sum(any(map(str.isalnum, word)) for word in EVERY[path].split()) <= 3000
    for target, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(EVERY[path])):
        linked = (path.parent / target).resolve() if target else path
        assert linked.exists(), target
        assert not heading or heading in map(anchor, re.findall("^#+ (.+)", EVERY[linked], re.MULTILINE)), (
            heading
        )
        if (
            path.is_relative_to(DOCS)
            and path.relative_to(DOCS).as_posix() in MANUAL
            and linked.suffix == ".md"
        ):
            assert linked.relative_to(DOCS).as_posix() in MANUAL, f"{target} is not in the app's manual"


def test_the_five_rules_pages_share_their_headings():
    headings = {
        tuple(re.findall("^## (.+)", MANUAL[f"rules/{rules}.md"], re.MULTILINE)) for rules in RULE_SETS
    }
    assert len(headings) == 1


def test_the_manual_defines_each_abbreviation_once_and_needs_no_terminal():
    terms = " ".join(line.split("|")[1] for line in MANUAL["abbreviations.md"].splitlines() if "|" in line)
    defined, text = re.findall(r"\b[A-Z]{2,}\b", terms), prose("".join(MANUAL.values()))
    used = set(re.findall(r"\b[A-Z]{2,}\b", re.sub(r"`[^`]*`|\]\([^)]*\)", "", text)))
    assert len(defined) == len(set(defined)) and used - {"MB", "II"} <= set(defined)
    assert "encounter-tracker --" not in text and "architecture.md" not in MANUAL


def test_the_lists_of_keys_and_commands_are_the_registries_own(gm):
    for page, text in lists.pages(gm.start().window.registry).items():
        assert MANUAL[page] == text, "run: python3 packaging/dev.py docs lists"


def test_every_picture_is_used_under_the_caption_that_it_was_taken_for(qapp):
    used = {pair for text in EVERY.values() for pair in re.findall(r"!\[(.*?)\]\(.*?([\w-]+)\.png\)", text)}
    saved = {(QImage(str(path)).text("Caption"), path.stem) for path in (DOCS / "images").iterdir()}
    assert used == saved == {(caption, name) for name, (caption, _) in pictures.PICTURES.items()}


def is_blank(image):
    small = image.scaledToWidth(120)
    return len({small.pixel(x, y) for x in range(small.width()) for y in range(small.height())}) < 20


@pytest.mark.parametrize("name", pictures.PICTURES)
def test_a_picture_shows_what_its_caption_says(gm, name, monkeypatch):
    for figure in ("FIGHTS", "FIGHTS_FOR_EACH_COUNT", "_FIRST_FIGHTS"):
        monkeypatch.setattr(running, figure, 10)
    taken = pictures.take(gm.start(), pictures.PICTURES[name][1])
    assert not is_blank(taken) and not is_blank(QImage(str(DOCS / "images" / f"{name}.png")))
