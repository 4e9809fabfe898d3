"""The data that a cinematic campaign saves."""
