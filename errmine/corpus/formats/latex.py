"""LaTeX, parsed by pylatexenc. Commands are not expanded, and files that this one includes are not opened."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.latex_commands import ENVIRONMENT_ROLES, MACRO_ROLES
from errmine.corpus.formats.latex_parser import Node, parsable, parse
from errmine.corpus.formats.source import Source
from errmine.corpus.formats.spans import Spans
from errmine.records import Document

log = logging.getLogger("errmine")

# Each finds its command outside comments.
_BEGIN_DOCUMENT = re.compile(r"^[^%\n]*?(\\begin\s*\{document\})", re.MULTILINE)
_END_DOCUMENT = re.compile(r"^[^%\n]*?(\\end\s*\{document\})", re.MULTILINE)
_TITLE = re.compile(r"^[^%\n]*?(\\title\b)", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_TWO_WORDS = re.compile(r"[A-Za-z]{2}[,.]?\s+[A-Za-z]")
_SIMPLE_COMMAND = re.compile(r"\\(?:[A-Za-z]++|.)\s*+\{?(?:\\[ij]|\w)?\s*+\}?")  # with at most a letter as its argument
_LINE_CHARACTERS = 80  # how far to look for other text on a command's line
_SYMBOLS = get_default_latex_context_db()
_TO_TEXT = LatexNodes2Text(_SYMBOLS)


def read(source: Source) -> Iterator[Document]:
    """Yield the file's whole text, with all but the prose of its title and its body marked."""
    text = source.text()
    latex = parsable(text)
    begin, end = _BEGIN_DOCUMENT.search(latex), _END_DOCUMENT.search(latex)
    body_start = begin.end() if begin else 0
    if end:
        latex = latex[: end.start(1)]
    walker = _Walker(Spans(text), latex)
    if title := _TITLE.search(latex, 0, body_start):
        walker.read(parse(latex, title.start(1), max_nodes=1))
    walker.read(parse(latex, body_start))
    if text.strip() and not walker.spans.has_prose:
        log.warning("%s: has no prose of its own; name the files that it includes too", source.name)
    yield Document(source.name, text, markup=walker.spans.markup())


class _Walker:
    """Walks pylatexenc's nodes, and reports their prose to Spans."""

    def __init__(self, spans: Spans, latex: str) -> None:
        self.spans = spans
        self._latex = latex  # the parsable form of the text

    def read(self, nodes: Sequence[Node], heading: bool = False) -> None:
        """Read some nodes. `heading` is true inside a heading, a list or a table."""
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
        for blank in _BLANK_LINE.finditer(self._latex, start, end):
            self.spans.prose(start, blank.start(), heading)
            self.spans.end_block()
            start = blank.end()
        self.spans.prose(start, end, heading)

    def _formula(self, node: Node, heading: bool) -> None:
        start, end = _span(node)
        self._check_closed(node)
        if _BLANK_LINE.search(self._latex, start, end):  # two stray dollars, in different paragraphs
            raise self._never_closed(node.delimiters[0], start)
        self.spans.name(start, end, heading)

    def _environment(self, node: Node, heading: bool) -> None:
        name = node.environmentname
        self._closed_arguments(node)
        role = ENVIRONMENT_ROLES.get(name) or ENVIRONMENT_ROLES.get(name.removesuffix("*"), "text")
        start, end = _span(node)
        if role in ("name", "break") and not self._latex.endswith(f"{{{name}}}", start, end):
            raise self._never_closed(f"\\begin{{{name}}}", start)
        if role == "name":
            self.spans.name(start, end, heading)
            return
        self.spans.end_block()
        if role != "break":
            self.read(node.nodelist, heading or role == "heading")
            self.spans.end_block()

    def _macro(self, node: Node, groups: list[Node], heading: bool) -> int:
        """Read a command, and return where it ends. `groups` follow it, and are its arguments if it is unknown."""
        start, end = _span(node)  # with the white space after a command without arguments
        arguments = self._closed_arguments(node)
        command_end = end if arguments else start + len(f"\\{node.macroname}")
        role = MACRO_ROLES.get(node.macroname)
        ends_in_a_group = bool(arguments) and isinstance(arguments[-1], latexwalker.LatexGroupNode)
        if role in ("text", "quote", "heading", "note") and ends_in_a_group:
            self._argument(role, start, arguments[-1], heading)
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
            self._unknown_macro(start, groups[-1], heading)
            return _span(groups[-1])[1]
        elif role == "name" or (role is None and not self._is_alone_on_its_line(start, command_end)):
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
        """The character that a command such as \\% or \\'e stands for. Empty if it stands for none."""
        if not (_SIMPLE_COMMAND.fullmatch(self._latex, *_span(node)) and _SYMBOLS.get_macro_spec(node.macroname)):
            return ""
        try:
            return unicodedata.normalize("NFC", _TO_TEXT.nodelist_to_text([node]))
        except (LookupError, AttributeError, TypeError):  # pylatexenc fails on a command that lacks an argument
            return ""

    def _unknown_macro(self, start: int, last_argument: Node, heading: bool) -> None:
        """Read the last argument as prose if it has several words. Otherwise it is a key, and the command a name."""
        argument_start, end = _span(last_argument)
        if _TWO_WORDS.search(self._latex, argument_start, end):
            self.read([last_argument], heading)
        elif not self._is_alone_on_its_line(start, end):
            self.spans.name(start, end, heading)

    def _line_break(self, start: int, end: int, in_table_or_list: bool) -> None:
        if in_table_or_list:
            self.spans.end_block()
        else:
            self.spans.end_line(start, end)

    def _end_block_at_blank_line(self, start: int, end: int) -> None:
        """A command or a comment takes the white space after it, which may hold a paragraph's end."""
        if _BLANK_LINE.search(self._latex, start, end):
            self.spans.end_block()

    def _is_alone_on_its_line(self, start: int, end: int) -> bool:
        before = self._latex[max(start - _LINE_CHARACTERS, 0) : start]
        after = self._latex[end : end + _LINE_CHARACTERS]
        return not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip()

    def _closed_arguments(self, node: Node) -> list[Node]:
        """The arguments of a command or an environment. Raises UnreadableError if one is never closed."""
        arguments = [argument for argument in getattr(node.nodeargd, "argnlist", ()) if argument is not None]
        for argument in arguments:
            self._check_closed(argument)
        return arguments

    def _check_closed(self, node: Node) -> None:
        """Refuse an unclosed argument or formula. It would hide the rest of the file, which would seem faultless."""
        opening, closing = getattr(node, "delimiters", ("", ""))
        start, end = _span(node)
        children = [child for child in getattr(node, "nodelist", ()) if child is not None]
        content_end = _span(children[-1])[1] if children else start + len(opening)
        if not self._latex.endswith(closing, content_end, end):
            raise self._never_closed(opening, start)

    def _never_closed(self, opening: str, offset: int) -> UnreadableError:
        line = self._latex.count("\n", 0, offset) + 1
        return UnreadableError(f"has a {opening} at line {line} that is never closed")


def _span(node: Node) -> tuple[int, int]:
    return node.pos, node.pos + node.len


def _groups_after(nodes: Sequence[Node], index: int) -> list[Node]:
    """The groups in braces that directly follow a node."""
    stop = index + 1
    while stop < len(nodes) and isinstance(nodes[stop], latexwalker.LatexGroupNode):
        stop += 1
    return list(nodes[index + 1 : stop])
