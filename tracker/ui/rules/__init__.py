"""Each rule set's sheets, editor pages and panels."""
