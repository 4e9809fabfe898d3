"""The cinematic sheets and their editor pages, and the vehicle panel."""
