"""Write docs/codes.md from the table that `errmine explain` prints."""

from pathlib import Path

from errmine.annotations import TYPE_PATTERNS, UNSPECIFIC_TYPES
from errmine.evaluation.tagger import MARKED_AS
from errmine.taxonomy import CODES

PAGE = """# Codes

Every finding has one of these codes, or one from [your own rules](rules.md). `style.*` findings are notes, not errors.

| Code | Meaning | Example |
|---|---|---|
{codes}

## Details

| Codes | `detail` |
|---|---|
| doubled, undoubled, insertion, omission | The letter: `m` |
| substitution, inversion | Intended, then written: `m>n`, `ei>ie` |
| `grammar.*` | Intended, then written: `on>in`. For a missing word, the word: `the`. For an extra one: `>the`. |
| `grammar.word-order`, `grammar.spacing` | None |
| `style.abbreviation` | The form: `Mr`, `Mr.` |
| `style.neologism`, `style.suffix` | The part of speech: `adjective`. The suffix: `-ism`. |
| `style.rare-pos` | The two Penn Treebank tags |
| `style.variant` | The dialect: `uk` |
| `style.foreign` | The languages: `French or Spanish` |

A word more than three slips from the intended one is `spelling.other`. [Koppel](papers.md) counts British spellings as
errors; here they are notes, which the classifier still uses.

## What is left alone

| Kind | Examples |
|---|---|
| Code, addresses and file names, which are read as names | `` `ls -la` ``, `np.mean`, `notes.md`, `ann@example.com` |
| Entries of a reference list, in APA, Harvard, MLA, Vancouver or IEEE style | `Lee, A. (2018). On sleep.` |
| Headings, captions and list items need no capital, verb or stop | `Figure 2. Map of area`, `ii. boil the water` |
| An abbreviation's stop | `20 min. before` |
| Elisions, plural letters and bracketed endings | `'til`, `singin'`, `three As`, `city(ies)`, `[t]he` |
| Subjunctives | `They asked that he stay.` |
| Words rightly doubled | `What it is is a trick.` |
| The comma after a greeting or before a reporting clause | `It is late, she said.` |

`a` and `an` go by sound, and both pass where speakers differ (`SQL`, `historic`). A fragment is a `because`, `which`,
`although`, `even though`, `whereas` or `while` clause that stands alone; a phrase with no verb is not flagged.

## Corpora's own types

`--gold` and `errmine evaluate` turn the error types of FCE and REALEC into codes by these regular expressions. The
first match wins, and any other type is `grammar.other`. An edit without a type gets its code from its correction.

A misspelling then gets the code of its slip. Two other kinds of FCE's edits count as misspellings: "punctuation" that
changes only a word's capitals, apostrophes or spaces, and a wrong derivation or inflection that gives a non-word one
letter from the correction.

| Code | Types |
|---|---|
{types}

`errmine evaluate` reports as `right_code` how often a finding's code agrees with the corpus's. There all spelling codes
count as one, and capitalization counts as punctuation. These corpora have no type for some codes, so it also counts:

{marked_as}

`right_code_if_typed` is the same figure without the edits that have no type, or one too vague to compare:
{unspecific}.
"""


def page() -> str:
    """The text of docs/codes.md."""
    patterns = {code: pattern.replace("|", r"\|") for code, pattern in TYPE_PATTERNS.items()}
    return PAGE.format(
        codes="\n".join(f"| `{code}` | {entry.meaning} | {entry.wrong} |" for code, entry in CODES.items()),
        types="\n".join(f"| `{code}` | `{pattern}` |" for code, pattern in patterns.items()),
        unspecific=", ".join(sorted(filter(None, UNSPECIFIC_TYPES))),
        marked_as="\n".join(f"- `{code}` as `{marked}`" for code, marked in MARKED_AS.items()),
    )


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs" / "codes.md").write_text(page(), encoding="utf-8")
