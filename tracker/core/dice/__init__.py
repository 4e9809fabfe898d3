"""Dice, and how a rule asks for them."""
