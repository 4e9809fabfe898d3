"""What the Help menu opens: the manual, About and the error log."""
