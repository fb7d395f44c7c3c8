"""The office's forms, in a file for each group of pages."""
