"""Reads the files that GMs already have. Nothing here changes a campaign."""
