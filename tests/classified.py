"""What the classifier's tests share."""

import re

import numpy as np
from support import SENTENCES

import errmine
from errmine.records import Analysis, Document, Finding, Tokens


def accuracy(model, analyses):
    pairs = zip(errmine.classify(analyses, model), analyses, strict=True)
    return np.mean([next(iter(p.probabilities)) == analysis.document.l1 for p, analysis in pairs])


def hand_tagged():
    """An Analysis that no tagger had a part in."""
    text = " ".join(SENTENCES[:7]).replace("comfortable", "confortable")
    words = list(re.finditer(r"\w+|\S", text))
    forms = [word[0] for word in words]
    openings = [at for at in range(len(forms)) if at == 0 or forms[at - 1] == "."]
    tokens = Tokens(forms, [word.start() for word in words], [word.end() for word in words], openings)
    start = text.index("confortable")
    slip = Finding(start, start + 11, "confortable", "comfortable", "spelling.substitution", "m>n")
    tags = [{"the": "DT", "a": "DT", ".": "."}.get(form.lower(), "NN") for form in forms]
    return Analysis(Document("hand", text), tokens, [slip], forms, tags, ["dep"] * len(forms), [(3, "delete", 2)])
