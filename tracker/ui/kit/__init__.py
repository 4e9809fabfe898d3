"""Small widgets and painting helpers that the panels and the rule sets' sheets share."""
