"""Between fights: encounters, the cast, the library, and what goes on paper."""
