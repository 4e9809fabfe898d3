"""What every rule set shares: state, dice, requests, the log, turns, the map, fire and gas."""
