"""The second stage: what the rows would change in the season. Start at `planner.py`."""
