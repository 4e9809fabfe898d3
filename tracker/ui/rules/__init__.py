"""Each rule set's own corner of the window."""
