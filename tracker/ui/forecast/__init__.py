"""The forecast of the open encounter."""
