from pathlib import Path


def run_window(file: Path | None, sample: str | None, screenshot: Path | None) -> int:
    raise NotImplementedError
