"""The open campaign: its file, encounters, cast and library."""
