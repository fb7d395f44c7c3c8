"""The public pages, and the secretary’s."""
