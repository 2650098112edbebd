"""Check the user's rules against their own examples."""

from collections.abc import Iterator
from dataclasses import replace

from errmine.api.tagging import analyze
from errmine.records import Analysis, ErrmineError
from errmine.settings import Settings
from errmine.user_rules.rule import Example


def check_rules(settings: Settings) -> list[str]:
    """Try each of `settings.rules` on its examples. Returns a message for each example that fails."""
    failures = []
    for rule in settings.rules:
        alone = replace(settings, rules=(rule,), only=(), ignore=(), languagetool=False)
        for example in rule.examples:
            failures += [f"{rule.code}: {fault}" for fault in _faults(example, alone)]
    return failures


def _faults(example: Example, settings: Settings) -> Iterator[str]:
    """What is amiss with one example of the only rule in `settings`."""
    from errmine.correction.drafts import Draft

    if example.wrong is not None:
        analysis = _with_rule_alone(example.wrong, settings)
        if not analysis.findings:
            yield f'finds nothing in the wrong example "{example.wrong}", which errmine reads as: {_tagged(analysis)}'
        elif example.right is not None and any(error.suggestion is not None for error in analysis.errors):
            corrected = Draft.first(analysis).finished().corrected
            if corrected.split() != example.right.split():
                yield f'corrects "{example.wrong}" to "{corrected}", not to "{example.right}"'
    if example.right is not None:
        for finding in _with_rule_alone(example.right, settings).findings:
            yield f'flags "{finding.original}" in the right example "{example.right}"'


def _with_rule_alone(text: str, settings: Settings) -> Analysis:
    """The text's analysis, without errmine's own findings."""
    (analysis,) = analyze([text], settings)
    if not isinstance(analysis, Analysis):
        raise ErrmineError(f"{settings.rules[0].code}: an example {analysis.error}")
    return replace(analysis, findings=[finding for finding in analysis.findings if finding.is_from_user_rule])


def _tagged(analysis: Analysis) -> str:
    """Each token as `word/lemma/POS/TAG/DEP`, so that the rule's writer can see which test failed."""
    from errmine.spacy_tokens import lemmas
    from errmine.spacy_vocab import universal_tags

    columns = (analysis.tokens.forms, lemmas(analysis), universal_tags(analysis), analysis.tags, analysis.roles)
    return " ".join("/".join(token) for token in zip(*columns, strict=True))
