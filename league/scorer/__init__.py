"""A game at any table, with no league and no account."""
