"""The zones sheets and their editor pages."""
