"""The secretary's pages for the desk and for the changes that cut across features."""
