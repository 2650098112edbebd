"""How good the classifier and the tagger are on a corpus, as tables."""
