"""Small craft: their sheets, damage, crews and driving."""
