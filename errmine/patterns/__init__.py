"""spaCy Matcher patterns over errmine's tokens, as `search --pattern` and `--rules` both use them.

`files` parses a file, `syntax` checks the patterns in it, and `matching` runs them over a text.
"""
