"""The public pages. They need no account and set no cookie."""
