"""Seasons, competitions and entrants, and the rulebook that each season keeps."""
