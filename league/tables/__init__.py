"""Standings, and the public pages."""
