"""Crews, manoeuvres, chases and drones."""
