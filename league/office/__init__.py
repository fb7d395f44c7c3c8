"""The secretary's desk, and the changes that reach fixtures, cards, cups and tables at once."""
