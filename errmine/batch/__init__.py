"""Many documents at once: in order, on every core or a cluster, and never twice."""
