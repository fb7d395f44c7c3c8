"""Starting a league, setting it up, and its settings."""
