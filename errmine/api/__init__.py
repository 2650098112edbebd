"""The Python API, which the command line also uses. Each function imports what it needs when it is called."""
