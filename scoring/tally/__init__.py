"""Entered results, at any depth, to the scores of hands, legs and a game."""
