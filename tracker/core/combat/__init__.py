"""The rules that every game shares: turns, conditions, movement, fire and gas."""
