"""A refereed leg for showing: each move in words, and the tiles as they lie."""
