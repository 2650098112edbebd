"""The stage between the detectors and the findings: one error becomes one finding, whose suggestion is a whole repair.

`proposals` turns the network's flags into edits, `rivals` keeps one of several repairs for an error, and `knock_ons`
widens an edit to the capital or article that it changes.
"""
