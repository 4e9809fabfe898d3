"""Pools of d6 with stress dice, played over zones."""
