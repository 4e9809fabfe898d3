"""The tactical sheets and their editor pages."""
