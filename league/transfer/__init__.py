"""Moves data in and out whole: the league file, backups, and erasing a name from the records."""
