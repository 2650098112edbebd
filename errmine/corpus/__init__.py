"""Turn files, folders, zips and tables into Documents. Start at loader.py."""
