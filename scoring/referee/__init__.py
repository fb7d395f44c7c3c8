"""Referees a leg of dominoes move by move, with as much or as little of the deal as is known."""
