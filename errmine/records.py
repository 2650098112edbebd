"""What passes between the stages: a Document, and its Analysis with Tokens and Findings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

from errmine import columns

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


class ErrmineError(Exception):
    """Something the user can put right. The message is one line, and names the cause."""


def check_choice(name: str, value: object, choices: object) -> None:
    """Raise unless the value is one of `choices`, a Literal type. `name` says what the value is, for the message."""
    if value not in (allowed := get_args(choices)):
        raise ErrmineError(f"the {name} must be {', '.join(allowed[:-1])} or {allowed[-1]}, not {value!r}")


@dataclass(frozen=True, slots=True)
class Edit:
    """An error as a corpus's own annotators marked it."""

    start: int
    end: int
    type: str | None = None
    correction: str | None = None


class Markup(NamedTuple):
    """A span of a text that is not running prose, and how to read it.

    `skip` is passed over, as a tag or a link's target is. `name` stands in its sentence as one name, as inline code
    or an equation does. `break` is passed over and ends the sentence. `heading` is read, but need not be a sentence:
    a heading, caption, cell or list item. Only a heading may hold other spans.
    """

    start: int
    end: int
    kind: Literal["skip", "name", "break", "heading"]
    reads_as: str = ""  # of a `skip`: the characters that it stands for, as `&rsquo;` stands for an apostrophe

    @property
    def is_hidden(self) -> bool:
        """Whether a reader does not see the span's own characters."""
        return self.kind in ("skip", "break")


class Prose(NamedTuple):
    """All that a detector is given of a document, so that none can see a label."""

    text: str
    markup: tuple[Markup, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its labels. `l1` is the writer's native language, and `edits` are a corpus's own corrections."""

    id: str
    text: str
    l1: str | None = None
    author: str | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)
    edits: tuple[Edit, ...] | None = None
    markup: tuple[Markup, ...] = ()  # in text order
    source: str | None = field(default=None, compare=False)  # the file that holds this document and no other
    table: str | None = field(default=None, compare=False)  # the table that holds this document as a row

    @property
    def prose(self) -> Prose:
        """The text and its markup, without any label."""
        return Prose(self.text, self.markup)

    @property
    def writer(self) -> str:
        """Who wrote the text, for folds and statistical tests. Without an author, each document is its own writer."""
        is_row_number = self.table and self.id.isdigit()  # row 1 of two tables is two writers
        return self.author or (f"{self.table}:{self.id}" if is_row_number else self.id)

    def label(self, column: str) -> str | None:
        """The value in a column, under any of its names: `Native language` finds `l1`."""
        name = columns.tidy(column)
        if name in ("author", "writer") and name not in self.metadata:
            return self.writer
        own = {"id": self.id, "l1": self.l1, "author": self.author}
        known = {**self.metadata, **{key: value for key, value in own.items() if value}}
        return known.get(name if name in known else columns.resolve(column)) or None


@dataclass(frozen=True, slots=True)
class Failure:
    """Takes the place of a document that could not be read, so that the batch goes on."""

    id: str
    error: str


@dataclass(frozen=True, slots=True)
class Finding:
    """An error or a style note. `text[start:end] == original`, and something missing is an empty span.

    `suggestion` replaces the span: it is empty for a deletion, and None if there is no correction to offer.
    """

    start: int
    end: int
    original: str
    suggestion: str | None
    code: str
    detail: str | None = None  # the letters or words concerned, such as `in>on`
    confidence: float = 1.0
    transfer: tuple[str, ...] = ()  # the languages in which the word is spelt this way
    rule: str | None = None  # the name of the rule that found it, if a rule did
    message: str | None = None  # only the findings of the user's own rules have one

    @property
    def is_from_user_rule(self) -> bool:
        """Whether one of the user's own rules found it."""
        return self.message is not None

    @property
    def severity(self) -> Literal["error", "note"]:
        """Style findings are notes, which no total of errors counts."""
        return "note" if self.code.startswith("style.") else "error"

    @property
    def mark(self) -> tuple[int, int, str | None, str]:
        """A key that errors share if they make the same edit. A note shares it only with notes of its own code."""
        return self.start, self.end, self.suggestion, self.code if self.severity == "note" else ""

    def to_json(self) -> dict[str, Any]:
        """The fields of the JSON Lines output. `transfer`, `rule` and `message` are left out if they are empty."""
        fields: dict[str, Any] = {
            "start": self.start,
            "end": self.end,
            "original": self.original,
            "suggestion": self.suggestion,
            "code": self.code,
            "detail": self.detail,
            "severity": self.severity,
            "confidence": self.confidence,
        }
        if self.transfer:
            fields["transfer"] = list(self.transfer)
        if self.rule:
            fields["rule"] = self.rule
        if self.message:
            fields["message"] = self.message
        return fields


def in_text_order(findings: Iterable[Finding]) -> list[Finding]:
    """The findings sorted by their spans. Those on the same span keep their order."""
    return sorted(findings, key=attrgetter("start", "end"))


def grouped_by_mark(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings in groups that are each shown and counted once, such as the two slips of one misspelling."""
    groups: dict[tuple[int, int, str | None, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.mark, []).append(finding)
    return list(groups.values())


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's words and marks, in columns. `forms` are normalised; offsets index the text as it came."""

    forms: list[str]
    starts: list[int]
    ends: list[int]
    sentence_starts: list[int]
    headings: list[int] = field(default_factory=list)  # those sentence starts that lie in `heading` markup
    stand_ins: list[int] = field(default_factory=list)  # tokens whose form is a name that stands for `name` markup

    def __len__(self) -> int:
        return len(self.forms)

    def sentences(self) -> Iterator[range]:
        """The tokens of each sentence."""
        return map(range, self.sentence_starts, [*self.sentence_starts[1:], len(self.forms)])

    def touches_previous(self, at: int) -> bool:
        """Whether there is such a token, and it follows the one before with nothing between them."""
        return 0 < at < len(self.forms) and self.ends[at - 1] == self.starts[at]


@dataclass(frozen=True, slots=True)
class Analysis:
    """A text with its tokens and findings. `reading`, `tags`, `roles` and `doubts` are empty with only spelling."""

    document: Document
    tokens: Tokens
    findings: list[Finding]
    reading: list[str] = field(default_factory=list)  # each token spelt right, with names replaced
    tags: list[str] = field(default_factory=list)  # Penn Treebank parts of speech
    roles: list[str] = field(default_factory=list)  # dependency labels, without their heads
    doubts: list[tuple[int, str, int]] = field(default_factory=list)  # a token, a repair, and its chance in tenths
    user_codes: list[str] = field(default_factory=list)  # those of the user's rules that the text was checked with
    displaced: list[Finding] = field(default_factory=list)  # errmine's errors that gave way to those rules' errors

    @property
    def word_count(self) -> int:
        """The number of tokens that begin with a letter or a digit."""
        first_characters = map(itemgetter(0), self.tokens.forms)
        return sum(map(str.isalnum, first_characters))

    @property
    def errors(self) -> list[Finding]:
        """The findings without the style notes."""
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def distinct_errors(self) -> list[Finding]:
        """The errors that totals count. A misspelling with two slips has two findings, and only its first is here."""
        return [findings[0] for findings in grouped_by_mark(self.errors)]

    def doubt_in_tenths(self) -> Counter[int]:
        """For each token that the network doubts, the chances of all its repairs together."""
        tenths = Counter[int]()
        for at, _, repair_tenths in self.doubts:
            tenths[at] += repair_tenths
        return tenths

    def without_user_rules(self) -> "Analysis":
        """The analysis as it would be if the user had given no rules. Classifiers count this."""
        if not self.user_codes:
            return self
        own = [finding for finding in self.findings if not finding.is_from_user_rule]
        return replace(self, findings=in_text_order([*self.displaced, *own]), user_codes=[], displaced=[])

    def to_doc(self, vocab: "Vocab | None" = None) -> "Doc":
        """A spaCy Doc with this text, its tokens and tags, and the findings in `doc.spans["errmine"]`."""
        from errmine.spacy_docs import to_doc

        return to_doc(self, vocab)


@dataclass(frozen=True, slots=True)
class Correction:
    """A document's text with its errors put right."""

    document: Document
    corrected: str
    applied: int  # how many edits were made
    left: int  # errors of the last pass that had no suggestion, or whose suggestion would harm the markup
