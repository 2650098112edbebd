"""Turn results into text, tables, pages and figures. formats.py lists the formats, and writer.py writes them.

In every format, what a user wrote stays text: it never becomes markup, a formula or a terminal's command.
"""
