"""Playing a turn as a plain, sensible fighter would."""
