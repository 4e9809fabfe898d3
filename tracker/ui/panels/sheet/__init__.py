"""The sheet panel and the sheet editor."""
