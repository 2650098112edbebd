"""How the tests of errmine's rules write their cases. Only the tags come from the network.

`a {wrong|right} b` is a text with an error and without. In an excused text, braces hold the words that the network
tends to flag. ¶ is a line break.
"""

import errmine
from errmine.detect import rules
from errmine.detect.rules.capitals import missing_capitals
from errmine.detect.rules.notation import unchecked_tokens
from errmine.records import in_text_order


def lines(text):
    return [line.strip().replace("¶", "\n") for line in text.strip().splitlines()]


def analysed(text):
    (analysis,) = errmine.analyze([errmine.Document("", text)])
    return analysis


def coded_lines(cases_by_code):
    return [(code, case) for code, text in cases_by_code.items() for case in lines(text)]


def rule_results(analysis):
    return rules.apply(analysis, unchecked_tokens(analysis.document.prose, analysis.tokens))


def found(analysis):
    prose, tokens = analysis.document.prose, analysis.tokens
    leading, backstops, spacing, _ = rule_results(analysis)
    capitals = missing_capitals(prose.text, tokens, unchecked_tokens(prose, tokens))
    return in_text_order([*leading, *backstops, *spacing, *capitals])


def assert_repaired(code, case):
    """The wrong version has one finding, whose suggestion is the whole repair, and the right one has none."""
    before, _, rest = case.partition("{")
    choice, _, after = rest.partition("}")
    wrong, right = (before + words + after for words in choice.split("|"))
    findings = found(analysed(wrong))
    assert [finding.code for finding in findings] == [code], findings
    (finding,) = findings
    spliced = wrong[: finding.start] + finding.suggestion + wrong[finding.end :]
    assert (spliced if finding.suggestion else spliced.replace("  ", " ")) == right, spliced
    assert found(analysed(right)) == []


def assert_excused(case):
    analysis, braced = _braced(case)
    assert braced <= rule_results(analysis).excused
    assert found(analysis) == []


def assert_not_excused(case):
    analysis, braced = _braced(case)
    assert braced and braced.isdisjoint(rule_results(analysis).excused)


def _braced(case):
    """The analysis of a text, and those of its tokens that were in braces."""
    text, spans = "", []
    for number, part in enumerate(case.replace("}", "{").split("{")):
        spans += [range(len(text), len(text) + len(part))] * (number % 2)
        text += part
    analysis = analysed(text)
    return analysis, {at for at, start in enumerate(analysis.tokens.starts) if any(start in span for span in spans)}
