"""The chalker for x01."""
