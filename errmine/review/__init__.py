"""A user's verdicts on findings: read from a sheet, and applied to later runs."""
