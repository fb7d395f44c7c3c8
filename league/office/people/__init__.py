"""Teams, divisions, pubs and players."""
