"""Bytes -> Documents, one reader a file."""
