"""How a rule set reads and writes sheets as rows and records."""
