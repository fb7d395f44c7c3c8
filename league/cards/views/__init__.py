"""The pages on which a card is filled in."""
