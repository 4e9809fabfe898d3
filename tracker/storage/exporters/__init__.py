"""Writes rosters, lists and logs for other programs."""
