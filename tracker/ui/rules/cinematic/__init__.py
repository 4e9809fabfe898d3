"""The cinematic sheet, its editor and the vehicle panel."""
