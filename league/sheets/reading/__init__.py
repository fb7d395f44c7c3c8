"""From a file's bytes to rows of text, and from those to typed rows. No database."""
