"""The stage that gives each error one finding, whose suggestion is a whole repair.

`proposals` chooses a repair for each of the network's flags, and `wording` turns it into a finding. `errors` gathers
every detector's findings, `rivals` keeps one of several for the same error, and `knock_ons` widens an edit to the
capital or article that it changes.
"""
