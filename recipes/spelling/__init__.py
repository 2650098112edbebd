"""The speller's recipes, in order: dictionary, other_languages, ranker and thresholds."""
