"""Numbers and lists, as they are written in a sentence."""

from collections.abc import Iterable


def signed(value: int) -> str:
    return f"−{-value}" if value < 0 else f"+{value}"


def written_sum(terms: Iterable[tuple[str, int]]) -> str:
    """Named numbers without their total, as in "DEX 3 + armour 2 − piercing 1"."""
    parts = (f"{'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in terms)
    return " ".join(parts).removeprefix("+ ")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last
