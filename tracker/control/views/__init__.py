"""What the window and the players are shown, as plain data."""
