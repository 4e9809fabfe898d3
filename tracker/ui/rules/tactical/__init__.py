"""The tactical corner of the window."""
