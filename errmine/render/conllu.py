"""CoNLL-U: a token a line, with its parts of speech, and its errors in the MISC column."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from errmine.detect.tokens import touched
from errmine.records import Analysis, Failure, Finding
from errmine.render.plain import visible
from errmine.spacy_vocab import universal_tags

_UNKNOWN = "_"
_MISC_ESCAPES = str.maketrans({"\\": r"\\", "|": r"\p", " ": r"\s"})


def sentences(results: Iterable[Analysis | Failure]) -> Iterator[str]:
    """A block for each sentence.

    A comment can't stand without a sentence, so an unread document is named in the next block, or else in the last.
    For that reason each block is held back until another follows it.
    """
    held_block, unread_comments = "", ""
    for result in results:
        if isinstance(result, Failure):
            unread_comments += _comment("unread", f"{result.id}: {result.error}")
            continue
        for block in _blocks(result):
            yield held_block
            held_block, unread_comments = unread_comments + block, ""
    yield unread_comments + held_block


def _blocks(analysis: Analysis) -> Iterator[str]:
    document, tokens = analysis.document, analysis.tokens
    if not tokens:
        return
    findings_on, findings_starting_on = _findings_by_token(analysis)
    coarse_tags = universal_tags(analysis) or [_UNKNOWN] * len(tokens)
    tags = analysis.tags or coarse_tags
    forms = _forms(analysis)
    has_space_after = [end != next_start for end, next_start in zip(tokens.ends, [*tokens.starts[1:], -1], strict=True)]
    id_without_spaces = "_".join(document.id.split())

    for number, sentence in enumerate(tokens.sentences(), 1):
        lines = _document_comments(analysis) if number == 1 else []
        lines.append(_comment("sent_id", f"{id_without_spaces}-{number}"))
        lines.append(
            _comment("text", "".join(f"{forms[at]} " if has_space_after[at] else forms[at] for at in sentence))
        )
        if found := [finding.to_json() for at in sentence for finding in findings_starting_on.get(at, ())]:
            lines.append(_comment("findings", json.dumps(found)))
        for position, at in enumerate(sentence, 1):
            misc = _misc(tokens.starts[at], tokens.ends[at], findings_on.get(at), has_space_after[at])
            # The lemma, features, head, relation and graph are unknown.
            lines.append(f"{position}\t{forms[at]}\t_\t{coarse_tags[at]}\t{tags[at]}\t_\t_\t_\t_\t{misc}\n")
        yield "".join(lines) + "\n"


def _findings_by_token(analysis: Analysis) -> tuple[dict[int, list[Finding]], dict[int, list[Finding]]]:
    """The findings that touch each token, and those that start on it. One on a space belongs to the next token."""
    touching = defaultdict[int, list[Finding]](list)
    starting = defaultdict[int, list[Finding]](list)
    tokens = analysis.tokens
    for finding in analysis.findings:
        its_tokens = touched(tokens, finding.start, finding.end) or touched(tokens, finding.end, finding.end)
        starting[its_tokens[0]].append(finding)
        for at in its_tokens:
            touching[at].append(finding)
    return touching, starting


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
        written = text[tokens.starts[at] : tokens.ends[at]]
        if written != form:
            written = " ".join(written.split())
        is_as_written = at in stand_ins or len(written) == len(form)
        forms.append(visible(written if is_as_written else form) or _UNKNOWN)
    return forms


def _misc(start: int, end: int, findings: Sequence[Finding] | None, has_space_after: bool) -> str:
    """A token's MISC column."""
    place = f"TokenRange={start}:{end}" if has_space_after else f"SpaceAfter=No|TokenRange={start}:{end}"
    if not findings:
        return place
    errors = [finding for finding in findings if finding.severity == "error"]
    whole_token_corrections = (error.suggestion for error in errors if (error.start, error.end) == (start, end))
    fields = {
        "CorrectForm": next(filter(None, whole_token_corrections), ""),
        "Error": _codes(error for error in errors if error.original),
        "Missing": _codes(error for error in errors if not error.original),
        "Note": _codes(finding for finding in findings if finding.severity == "note"),
    }
    filled = [f"{name}={visible(value).translate(_MISC_ESCAPES)}" for name, value in fields.items() if value]
    return "|".join([*filled, place])


def _codes(findings: Iterable[Finding]) -> str:
    return ",".join(dict.fromkeys(finding.code for finding in findings))


def _comment(name: str, value: str) -> str:
    return f"# {visible(name)} = {visible(value).strip()}\n"
