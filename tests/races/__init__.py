"""Two requests at once end as one after the other would have. The same one twice ends as once."""
