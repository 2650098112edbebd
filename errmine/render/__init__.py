"""One output format a file. Whatever a user wrote stays text in every one of them."""
