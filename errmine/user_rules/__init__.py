"""The user's own error types, from `--rules FILE`.

`reader` turns a file into the records of `rule`, with `suggestions` parsing their templates. detect/user_rules.py
finds their errors, and `precedence` settles where those overlap errmine's own.
"""
