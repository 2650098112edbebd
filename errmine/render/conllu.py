"""CoNLL-U: a token a line, with its parts of speech, and its errors in the MISC column."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

from errmine.detect.tokens import touched
from errmine.records import Analysis, Failure, Finding
from errmine.render.plain import visible
from errmine.spacy_vocab import universal_tags

_MISC_ESCAPES = str.maketrans({"\\": r"\\", "|": r"\p", " ": r"\s"})


def sentences(items: Iterable[Analysis | Failure]) -> Iterator[str]:
    """A block for each sentence. A comment needs a sentence, so an unread document is named on a neighbour's."""
    held, unread = "", ""
    for item in items:
        if isinstance(item, Failure):
            unread += _comment("unread", f"{item.id}: {item.error}")
            continue
        for block in _blocks(item):
            yield held
            held, unread = unread + block, ""
    yield unread + held


def _blocks(analysis: Analysis) -> Iterator[str]:
    document, tokens = analysis.document, analysis.tokens
    if not tokens:
        return
    on_token = defaultdict[int, list[Finding]](list)
    opening_at = defaultdict[int, list[Finding]](list)
    for finding in analysis.findings:
        places = touched(tokens, finding.start, finding.end) or touched(tokens, finding.end, finding.end)
        opening_at[places[0]].append(finding)
        for at in places:
            on_token[at].append(finding)
    coarse_tags = universal_tags(analysis) or ["_"] * len(tokens)
    tags = analysis.tags or coarse_tags
    forms = _forms(analysis)
    is_glued = [end == next_start for end, next_start in zip(tokens.ends, [*tokens.starts[1:], -1], strict=True)]

    for number, sentence in enumerate(tokens.sentences(), 1):
        lines = _document_comments(analysis) if number == 1 else []
        lines.append(_comment("sent_id", f"{'_'.join(document.id.split())}-{number}"))
        lines.append(_comment("text", "".join(forms[at] + ("" if is_glued[at] else " ") for at in sentence)))
        if found := [finding.to_json() for at in sentence for finding in opening_at[at]]:
            lines.append(_comment("findings", json.dumps(found)))
        for position, at in enumerate(sentence, 1):
            misc = _misc(analysis, at, on_token[at], is_glued[at])
            # The lemma, features, head, relation and graph are unknown.
            lines.append(f"{position}\t{forms[at]}\t_\t{coarse_tags[at]}\t{tags[at]}\t_\t_\t_\t_\t{misc}\n")
        yield "".join(lines) + "\n"


def _document_comments(analysis: Analysis) -> list[str]:
    document = analysis.document
    labels = {"l1": document.l1, "author": document.author, **document.metadata}
    return [
        _comment("newdoc id", document.id),
        *(_comment(f"meta::{column}", label) for column, label in labels.items() if label),
    ]


def _forms(analysis: Analysis) -> list[str]:
    """Each token as it was written, or as it was read if markup or a line break lies inside it."""
    text, tokens = analysis.document.text, analysis.tokens
    stand_ins = set(tokens.stand_ins)
    forms = []
    for at, form in enumerate(tokens.forms):
        written = " ".join(text[tokens.starts[at] : tokens.ends[at]].split())
        forms.append(visible(written if at in stand_ins or len(written) == len(form) else form) or "_")
    return forms


def _misc(analysis: Analysis, at: int, findings: list[Finding], is_glued: bool) -> str:
    start, end = analysis.tokens.starts[at], analysis.tokens.ends[at]
    errors = [finding for finding in findings if finding.severity == "error"]
    corrections = (error.suggestion for error in errors if (error.start, error.end) == (start, end))
    fields = {
        "CorrectForm": next(filter(None, corrections), ""),
        "Error": _codes(error for error in errors if error.original),
        "Missing": _codes(error for error in errors if not error.original),
        "Note": _codes(finding for finding in findings if finding.severity == "note"),
        "SpaceAfter": "No" if is_glued else "",
        "TokenRange": f"{start}:{end}",
    }
    return "|".join(f"{name}={visible(value).translate(_MISC_ESCAPES)}" for name, value in fields.items() if value)


def _codes(findings: Iterable[Finding]) -> str:
    return ",".join(dict.fromkeys(finding.code for finding in findings))


def _comment(name: str, value: str) -> str:
    return f"# {visible(name)} = {visible(value).strip()}\n"
