"""From bytes to text, for files that seldom say how they were saved."""

import re

import chardetng_py
import webencodings

from tracker.core.errors import Refusal

ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac_roman": "Old Macintosh",
    "cp850": "DOS",
}
"""The code pages that the GM can choose. The guess may be another."""


def title_of(code_page: str) -> str:
    return ENCODINGS.get(code_page, code_page.upper().replace("CP125", "Windows-125"))


def decode(content: bytes, chosen: str = "") -> tuple[str, str]:
    """The text, and the code page that it was read in. Unicode has none, and ignores `chosen`."""
    # The detector gives Thai its Python name, which is not one of the web's.
    guess = chardetng_py.detect(content, allow_utf8=True).replace("cp874", "windows-874")
    text, encoding = webencodings.decode(content, guess)
    code_page = "" if encoding.name.startswith("utf-") else encoding.codec_info.name
    if code_page and chosen:
        text, code_page = content.decode(chosen, "replace"), chosen
    if not code_page and "\ufffd" in text and "\ufffd".encode(encoding.name) not in content:
        raise Refusal("Its text is damaged or cut short.")
    text = text.rstrip("\0\x1a")
    if stray := re.search(r"[\x00-\x08]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise Refusal(
            f"Line {line} has a control character, so it is damaged, or is no kind of file that is imported. "
            "If it is a spreadsheet, save it again as CSV UTF-8."
        )
    return text, code_page
