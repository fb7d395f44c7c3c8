"""How Django writes dates and times."""

DATE_FORMAT = "D j M"  # Tue 6 Oct
TIME_FORMAT = "H:i"
