"""Leagues, pubs, teams and players, and who is secretary or captain."""
