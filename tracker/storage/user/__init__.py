"""What belongs to the GM and to no one campaign."""
