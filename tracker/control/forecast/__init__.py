"""Playing the open encounter to its end many times, to say how it is likely to go."""
