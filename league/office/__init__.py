"""What cuts across features: the secretary's pages, starting a league, the demo."""
