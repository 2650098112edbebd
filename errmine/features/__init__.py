"""Analysis -> counts -> vectors."""
