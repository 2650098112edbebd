"""Apply findings' suggestions to a text, and leave everything around them as it was."""
