"""Settings, the root addresses and the server. Nothing imports this."""
