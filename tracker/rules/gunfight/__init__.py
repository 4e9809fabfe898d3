"""The gunfight rules: two actions and a Move Pool on a 5 ft grid, and AP against Ballistics."""
