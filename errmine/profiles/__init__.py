"""Error profiles: rates for each group, contrasts between groups, and the lines behind each number."""
