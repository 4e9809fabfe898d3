"""The zones rules' corner of the window."""
