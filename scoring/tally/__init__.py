"""Scores a whole game from what was entered: results, legs, hands, pegs, visits or moves."""
