"""Close combat: blows, guards, special moves, human shields and crowds."""
