"""Acting on someone else's turn: parries, catches, dives, held actions and aid."""
