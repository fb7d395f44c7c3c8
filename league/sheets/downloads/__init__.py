"""Spreadsheets and move logs to take away."""
