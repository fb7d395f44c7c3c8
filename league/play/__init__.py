"""One game being scored: its entries, legs and hands, and the scoring screens."""
