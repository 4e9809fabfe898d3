"""Encounter Tracker. Programs may rely on the command line and the file formats, not on these modules."""

__all__: list[str] = []
__version__ = "1.1.0"
