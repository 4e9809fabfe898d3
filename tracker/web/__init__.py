"""The page for players' phones, and the server on the local network that sends it. No Qt."""
