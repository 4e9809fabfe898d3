"""The gunfight sheets and their editor pages."""
