"""The manual's generated parts, and the tests that keep it true."""

from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
