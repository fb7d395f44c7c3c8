"""The first stage: from the bytes of a file to typed rows. Start at `reading.py`."""
