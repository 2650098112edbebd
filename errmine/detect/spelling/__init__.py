"""The speller. Start reading at checker.py, which runs the other modules in order."""
