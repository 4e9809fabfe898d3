"""A campaign's file, backups and pictures."""
