"""Analysis -> counts -> vectors, as scikit-learn transformers."""
