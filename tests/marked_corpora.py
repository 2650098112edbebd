"""Corpora whose errors are marked by the test itself, so that no count depends on the tagger."""

from errmine import Document, Edit

# For each kind of error: a sentence around it, what was written, its correction, and FCE's type.
ERRORS = {
    "undoubled": ("It had no {} on me.", "efect", "effect", "S"),
    "substitution": ("The bed was {} enough.", "confortable", "comfortable", "S"),
    "two-slips": ("We need {} tonight.", "acomodation", "accommodation", "S"),
    "preposition": ("She was born {} May.", "on", "in", "RT"),
    "article": ("He is {}good teacher.", "", "a", "MD"),
}
FILLER = "We know which road leads home from the old mill."  # ten words


def marked(name, l1=None, author=None, *, errors=(), sentences=20, **labels):
    """A text of so many sentences, of which the first hold `errors`: a mapping from a kind of error to its count."""
    text, edits = "", []
    for kind, count in dict(errors).items():
        sentence, written, correction, error_type = ERRORS[kind]
        for _ in range(count):
            start = len(text) + sentence.index("{}")
            edits.append(Edit(start, start + len(written), error_type, correction))
            text += sentence.format(written) + " "
    text += " ".join([FILLER] * (sentences - len(edits)))
    return Document(name, text, l1, author, labels, tuple(edits))


def three_languages():
    """Spanish writers undouble letters and keep their articles. Two Dutch writers are too few to show at first."""
    habits = {
        "Spanish": {"undoubled": 3, "preposition": 1, "substitution": 1},
        "Russian": {"article": 3, "preposition": 1},
        "Korean": {"article": 2, "preposition": 1, "two-slips": 1},
        "Dutch": {"preposition": 1, "article": 1},
    }
    return [
        marked(f"{l1}-{n}", l1, f"{l1} writer {n}", errors=errors, sentences=20 + n % 3, level="AB"[n % 2])
        for l1, errors in habits.items()
        for n in range(2 if l1 == "Dutch" else 14)
    ]


def row(profile, group, code, detail=""):
    return next(r for r in profile.rows if (r.group, r.code, r.detail) == (group, code, detail))
