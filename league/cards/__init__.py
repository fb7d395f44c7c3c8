"""A match's line-ups, games and scores, and sending them in."""
