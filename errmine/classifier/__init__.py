"""Family, then language: the estimators, the decision to answer, the evidence, and the model file."""
