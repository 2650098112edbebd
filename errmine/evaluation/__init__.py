"""Measure the classifier and the tagger on a corpus, and give the results as tables."""
