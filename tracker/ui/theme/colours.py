"""The named colours of the dark and the light theme."""

# Each is (dark, light).
COLOURS = {
    "window": ("#12161c", "#dfe4ea"),
    "panel": ("#1c222b", "#fbfcfd"),
    "raised": ("#29313e", "#e9edf2"),
    "hover": ("#354050", "#dbe2ea"),
    "sunken": ("#11151b", "#f1f4f7"),
    "shade": ("#000000", "#5a6573"),
    "line": ("#465264", "#aab4c1"),
    "text": ("#e8ecf1", "#18202a"),
    "plain": ("#a3aebd", "#4f5b6a"),
    "info": ("#66b2ff", "#0b5cad"),
    "chosen": ("#1f3552", "#dcebfb"),
    "on colour": ("#0c1117", "#ffffff"),
    "good": ("#4ecbb0", "#09695a"),
    "warn": ("#f5c451", "#7d5700"),
    "hurt": ("#ff9a56", "#a04300"),
    "bad": ("#ff8582", "#b3261e"),
    "fire": ("#ff9a56", "#a04300"),
    "gas": ("#a5d94b", "#456b00"),
    "third side": ("#c5a3ff", "#6b3fc0"),
}
# The colours of the sides of a fight. The first is the players'.
SIDES = ("good", "bad", "third side", "warn", "info")
