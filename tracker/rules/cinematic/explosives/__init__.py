"""Demolition charges, as game effects."""
