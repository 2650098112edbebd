"""Find the errors in a text. Start reading at analyzer.py, which runs the steps in order."""
