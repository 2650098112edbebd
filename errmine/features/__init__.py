"""Count the features of analysed texts, and turn the counts into vectors for a classifier."""
