"""Reads the files that GMs bring."""
