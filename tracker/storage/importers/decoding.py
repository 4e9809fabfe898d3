"""From bytes to text, for files that seldom say how they were saved."""

import codecs
import re
from itertools import pairwise

from tracker.core.errors import Refusal

ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac_roman": "Old Macintosh",
    "cp850": "DOS",
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áâãàçéêíóôõú", "àèéìòù", "åäöé", "æøåé", "áðéíóúýþæö")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")
_ALPHABETS = {"cp1250": _CENTRAL, "cp1251": ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ",)}
_PUNCTUATION = set("–—‘’“”„…•€£°×½\xa0«»")
_SAMPLE = 200_000


def _strangeness(sample: bytes, encoding: str) -> float:
    """How unlike any one language the accented words look. Statistical detectors fail on a few names."""
    text = sample.decode(encoding, "replace")
    words = [word for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", text) if not word.isascii()]
    letters = [c for word in words for c in word.lower() if not c.isascii() and c not in _PUNCTUATION]
    alphabets = _ALPHABETS.get(encoding, _WESTERN)
    foreign = min(sum(c not in alphabet for c in letters) for alphabet in alphabets)
    strays = sum(not c.isalpha() for c in letters) + sum(
        word[at] in _PUNCTUATION - set("’–—\xa0") for word in words for at in range(1, len(word) - 1)
    )
    # A Cyrillic word has no plain letters, and a Latin one nearly always has some.
    unlikely = sum(
        any(map(str.isascii, word)) == (encoding == "cp1251")
        for word in words
        if len(word) > 2 and word.isalpha()
    )
    miscased = sum(a.islower() and b.isupper() and not b.isascii() for w in words for a, b in pairwise(w))
    rarity = 0 if encoding.startswith("cp125") else 1.25
    return foreign / 2 + 2 * (strays + unlikely + miscased) + rarity


def decode(content: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and which of ENCODINGS it was read in if it is not Unicode."""
    start = content[:2000]
    stated = next((name for mark, name in _MARKS if content.startswith(mark)), "")
    if not stated and start.count(0) > len(start) // 4:
        stated = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        text, guessed = content.decode(stated or "utf-8-sig"), ""
    except UnicodeDecodeError as error:
        if stated or content.startswith(codecs.BOM_UTF8):
            raise Refusal("Its text is damaged or cut short.") from error
        if not encoding and re.search(rb"[\xc3-\xc5][\x80-\xbf]", content[: error.start]):
            line = content.count(b"\n", 0, error.start) + 1
            raise Refusal(
                f"Line {line} is in another encoding than the rest. Save it again as UTF-8."
            ) from error
        at = max(0, error.start - 100)
        guessed = encoding or min(ENCODINGS, key=lambda name: _strangeness(content[at : at + _SAMPLE], name))
        text = content.decode(guessed, "replace")
    text = text.rstrip("\0\x1a")
    if stray := re.search(r"[\x00-\x08]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise Refusal(
            f"Line {line} has a control character, so it is damaged, or is no kind of file that is imported."
        )
    return text, guessed
