"""Error profiles: rates for each group, contrasts between groups, and searches for the sentences behind them."""
