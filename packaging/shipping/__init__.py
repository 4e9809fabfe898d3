"""Builds the installers and checks them. Started through dev.py, and needs only the standard library."""
