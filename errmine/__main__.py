"""Lets `python -m errmine` run the command line."""

from errmine.cli.app import main

if __name__ == "__main__":
    main()
