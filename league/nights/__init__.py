"""Competition nights: a whole cup played in one evening, from the door to the final."""
