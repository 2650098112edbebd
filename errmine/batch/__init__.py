"""Analyse many texts: in chunks, on several cores or a cluster, through a cache."""
