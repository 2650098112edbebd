"""LaTeX, parsed by pylatexenc. Commands are not expanded, and files that this one includes are not opened."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.latex_commands import ENVIRONMENT_ROLES, MACRO_ROLES, context
from errmine.corpus.formats.source import Source
from errmine.corpus.formats.spans import Spans
from errmine.records import Document

log = logging.getLogger("errmine")

Node = Any  # pylatexenc has no types

# Where % and $ lose their meaning, and what the parser would mistake for an unfinished environment.
_UNPARSED = re.compile(
    r"""
    (?P<kept>\\[\\%] | %[^\n]*)
    | (?P<block>\\begin\{(?P<environment>[vV]erbatim\*?|lstlisting|minted|comment|Highlighting|alltt)\}
        .*?(?:\\end\{(?P=environment)\}|\Z))
    | (?P<code>\\(?:verb\*?|lstinline|mintinline\{\w+\})
        (?:\{[^}\n]{0,300}\} | (?P<delimiter>[^\w\s{])[^\n]{0,300}?(?P=delimiter)))
    | (?P<link>\\(?:url|href|path)\{)[^{}\s]+
    | \\iffalse\b.*?(?:\\fi\b|\Z) | \\texorpdfstring | \\noalign | \\(?:def|let)\\[^\n]* | \\cmidrule\(\w*\)\{[\d-]*\}
    """,
    re.VERBOSE | re.DOTALL,
)
_COMMAND_IN_ROLE = {"break": r"\input{", "name": r"\ref{", "skip": r"\st{"}
_BEGIN_DOCUMENT, _END_DOCUMENT, _TITLE = (
    re.compile(rf"^[^%\n]*?({command})", re.MULTILINE)
    for command in (r"\\begin\s*\{document\}", r"\\end\s*\{document\}", r"\\title\b")
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_PHRASE = re.compile(r"[A-Za-z]{2}[,.]?\s+[A-Za-z]")
_SYMBOL = re.compile(r"\\(?:[A-Za-z]++|.)\s*\{?(?:\\[ij]|\w)?\s*\}?")
_SYMBOLS = get_default_latex_context_db()
_TO_TEXT = LatexNodes2Text(_SYMBOLS)


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    parsable = _UNPARSED.sub(_masked, text.replace("\r\n", " \n").replace("\r", "\n"))
    begin, end = _BEGIN_DOCUMENT.search(parsable), _END_DOCUMENT.search(parsable)
    body_start, body_end = begin.end() if begin else 0, end.start(1) if end else len(text)
    reader = _Reader(Spans(text), parsable[:body_end])
    if title := _TITLE.search(parsable, 0, body_start):
        reader.read(reader.parse(title.start(1), read_max_nodes=1)[:1])
    reader.read(reader.parse(body_start))
    if text.strip() and not reader.spans.has_prose:
        log.warning("%s: has no prose of its own; name the files that it includes too", source.name)
    yield Document(source.name, text, markup=reader.spans.markup())


def _masked(found: re.Match[str]) -> str:
    """Harmless LaTeX of the same length, so that offsets hold."""
    if found["kept"]:
        return found[0]
    if found["link"]:
        return found["link"].ljust(len(found[0]), "x")
    role = "break" if found["block"] else "name" if found["code"] else "skip"
    return _COMMAND_IN_ROLE[role].ljust(len(found[0]) - 1, "x") + "}"


class _Reader:
    def __init__(self, spans: Spans, parsable: str) -> None:
        self.spans, self._parsable = spans, parsable

    def parse(self, start: int, **options: int) -> list[Node]:
        walker = latexwalker.LatexWalker(self._parsable, latex_context=context(), tolerant_parsing=True)
        try:
            nodes: list[Node] = walker.get_latex_nodes(start, **options)[0]
        except RecursionError as error:
            raise UnreadableError("has too many braces or environments that are never closed") from error
        except (IndexError, latexwalker.LatexWalkerError) as error:
            raise UnreadableError("ends in the middle of a command") from error
        return nodes

    def read(self, nodes: Sequence[Node], heading: bool = False) -> None:
        read_until = 0
        for index, node in enumerate(nodes):
            if node is None or node.pos < read_until:
                continue
            if isinstance(node, latexwalker.LatexMacroNode):
                read_until = self._macro(node, _groups_after(nodes, index), heading)
            else:
                self._other_node(node, heading)

    def _other_node(self, node: Node, heading: bool) -> None:
        start, end = _span(node)
        if isinstance(node, latexwalker.LatexCharsNode):
            self._characters(start, end, heading)
        elif isinstance(node, latexwalker.LatexGroupNode):
            self.read(node.nodelist, heading)
        elif isinstance(node, latexwalker.LatexEnvironmentNode):
            self._environment(node, heading)
        elif isinstance(node, latexwalker.LatexMathNode):
            self._formula(node, heading)
        elif isinstance(node, latexwalker.LatexCommentNode):
            self._end_block_at_blank_line(start, end)
        elif node.specials_chars == "&":
            self.spans.end_block()
        else:
            self.spans.characters(start, end, _TO_TEXT.nodelist_to_text([node]), heading)

    def _characters(self, start: int, end: int, heading: bool) -> None:
        for blank in _BLANK_LINE.finditer(self._parsable, start, end):
            self.spans.prose(start, blank.start(), heading)
            self.spans.end_block()
            start = blank.end()
        self.spans.prose(start, end, heading)

    def _formula(self, node: Node, heading: bool) -> None:
        start, end = _span(node)
        self._check_closed(node)
        if _BLANK_LINE.search(self._parsable, start, end):  # two stray dollars, in different paragraphs
            raise self._never_closed(node.delimiters[0], start)
        self.spans.name(start, end, heading)

    def _environment(self, node: Node, heading: bool) -> None:
        name = node.environmentname
        self._arguments(node)  # only to check that they are closed
        role = ENVIRONMENT_ROLES.get(name) or ENVIRONMENT_ROLES.get(name.removesuffix("*"), "text")
        start, end = _span(node)
        if role in ("name", "break") and not self._parsable.endswith(f"{{{name}}}", start, end):
            raise self._never_closed(f"\\begin{{{name}}}", start)
        if role == "name":
            self.spans.name(start, end, heading)
            return
        self.spans.end_block()
        if role != "break":
            self.read(node.nodelist, heading or role == "heading")
            self.spans.end_block()

    def _macro(self, node: Node, groups: list[Node], heading: bool) -> int:
        """Read a command, and return where it ends. One that is unknown takes the groups that follow it."""
        start, end = _span(node)
        arguments = self._arguments(node)
        command_end = end if arguments else start + 1 + len(node.macroname)
        role = MACRO_ROLES.get(node.macroname)
        has_prose = bool(arguments) and isinstance(arguments[-1], latexwalker.LatexGroupNode)
        if role in ("text", "quote", "heading", "note") and has_prose:
            self._argument(role, start, arguments[-1], heading)
        elif role == "name":
            self.spans.name(start, command_end, heading)
            self.spans.space(command_end, end)
        elif role == "space" or node.macroname.isspace():
            self.spans.space(start, end)
        elif role == "break":
            self.spans.end_block()
        elif node.macroname in ("\\", "newline"):
            self._line_break(start, end, heading)
        elif role is None and (meaning := self._symbol(node)):
            self.spans.characters(start, command_end, meaning, heading)
            if not meaning.isalpha():  # a letter's command takes the space after it, as in Stra\ss e
                self.spans.space(command_end, end)
        elif role is None and groups:
            self._unknown_macro(start, groups, heading)
            return _span(groups[-1])[1]
        elif role is None and not self._is_alone_on_its_line(start, command_end):
            self.spans.name(start, command_end, heading)
            self.spans.space(command_end, end)
        self._end_block_at_blank_line(command_end, end)
        return end

    def _argument(self, role: str, start: int, argument: Node, heading: bool) -> None:
        if role == "heading":
            self.spans.end_block()
            self.read([argument], heading=True)
            self.spans.end_block()
        elif role == "text":
            self.read([argument], heading)
        else:
            # A footnote is read as a parenthesis, so that the sentence around it stays whole.
            opening, closing = ("“", "”") if role == "quote" else (" (", ")")
            end = _span(argument)[1]
            self.spans.characters(start, argument.pos + 1, opening, heading)
            self.read(argument.nodelist, heading)
            self.spans.characters(end - 1, end, closing, heading)

    def _symbol(self, node: Node) -> str:
        """The character that a command such as \\% or \\'e stands for, if it does."""
        is_simple = _SYMBOL.fullmatch(self._parsable, *_span(node)) and _SYMBOLS.get_macro_spec(node.macroname)
        return unicodedata.normalize("NFC", _TO_TEXT.nodelist_to_text([node])) if is_simple else ""

    def _unknown_macro(self, start: int, groups: list[Node], heading: bool) -> None:
        """Its last argument is taken for prose if it has several words, and otherwise for a key."""
        last_start, end = _span(groups[-1])
        if _PHRASE.search(self._parsable, last_start, end):
            self.read(groups[-1:], heading)
        elif not self._is_alone_on_its_line(start, end):
            self.spans.name(start, end, heading)

    def _line_break(self, start: int, end: int, in_table_or_list: bool) -> None:
        if in_table_or_list:
            self.spans.end_block()
        else:
            self.spans.end_line(start, end)

    def _end_block_at_blank_line(self, start: int, end: int) -> None:
        """A command or a comment takes the white space after it, which may hold a paragraph's end."""
        if _BLANK_LINE.search(self._parsable, start, end):
            self.spans.end_block()

    def _is_alone_on_its_line(self, start: int, end: int) -> bool:
        before, after = self._parsable[max(start - 80, 0) : start], self._parsable[end : end + 80]
        return not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip()

    def _arguments(self, node: Node) -> list[Node]:
        arguments = [argument for argument in getattr(node.nodeargd, "argnlist", ()) if argument is not None]
        for argument in arguments:
            self._check_closed(argument)
        return arguments

    def _check_closed(self, node: Node) -> None:
        """An unclosed argument or formula runs to the end of the file, which would then pass for faultless."""
        opening, closing = getattr(node, "delimiters", ("", ""))
        start, end = _span(node)
        children = [child for child in getattr(node, "nodelist", ()) if child is not None]
        content_end = _span(children[-1])[1] if children else start + len(opening)
        if not self._parsable.endswith(closing, content_end, end):
            raise self._never_closed(opening, start)

    def _never_closed(self, opening: str, offset: int) -> UnreadableError:
        line = self._parsable.count("\n", 0, offset) + 1
        return UnreadableError(f"has a {opening} at line {line} that is never closed")


def _span(node: Node) -> tuple[int, int]:
    return node.pos, node.pos + node.len


def _groups_after(nodes: Sequence[Node], index: int) -> list[Node]:
    stop = index + 1
    while stop < len(nodes) and isinstance(nodes[stop], latexwalker.LatexGroupNode):
        stop += 1
    return list(nodes[index + 1 : stop])
