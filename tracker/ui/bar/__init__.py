"""The action bar, with its form and its dice prompt."""
