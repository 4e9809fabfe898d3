"""Grenades, artillery and demolition charges, as game effects."""
