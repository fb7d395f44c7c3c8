"""The treasurer's book. It records money and moves none."""
