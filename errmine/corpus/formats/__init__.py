"""A reader for each format of document."""
