"""What a campaign holds, as frozen models."""
