"""Places, distances and sight."""
