"""The command line: one command a file. Each parses its options and calls errmine's API."""
