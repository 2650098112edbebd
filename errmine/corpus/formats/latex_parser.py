"""Parse LaTeX into pylatexenc's nodes, whose offsets index the file."""

import re
from typing import Any

from pylatexenc.latexwalker import LatexToken, LatexWalker, LatexWalkerError

from errmine.corpus.errors import UnreadableError
from errmine.corpus.formats.latex_commands import context

Node = Any  # pylatexenc has no types

# Places where % and $ lose their meaning, and what the parser would mistake for an unfinished environment.
_UNPARSABLE = re.compile(
    r"""
    (?P<kept>\\[\\%] | %[^\n]*)  # matched only so that nothing is found inside them
    | (?P<block>\\begin\{(?P<environment>[vV]erbatim\*?|lstlisting|minted|comment|Highlighting|alltt)\}
        .*?(?:\\end\{(?P=environment)\}|\Z))
    | (?P<code>\\(?:verb\*?|lstinline|mintinline\{\w+\})
        (?:\{[^}\n]{0,300}\} | (?P<delimiter>[^\w\s{])[^\n]{0,300}?(?P=delimiter)))
    | (?P<link>\\(?:url|href|path)\{)[^{}\s]+
    | \\iffalse\b.*?(?:\\fi\b|\Z) | \\texorpdfstring | \\noalign | \\(?:def|let)\\[^\n]* | \\cmidrule\(\w*\)\{[\d-]*\}
    """,
    re.VERBOSE | re.DOTALL,
)
# Plain text, from a point that is too far from any command to be its argument: after a word and two more letters.
_PLAIN_TEXT = re.compile(r"(?<=[^\W_]\s[^\W_]{2})[^\\{}\[\]$%&~`'\n!?-]*[^\W_]")
_BEGIN_OR_END = re.compile(
    r"""
    (?P<space> (?: (?!\n\n) \s )*+ )  # a blank line is a token of its own
    \\ (?P<command> begin | end ) (?![^\W\d_]) (?: \s*+ \{ (?P<environment> [\w* ._-]+ ) \} )?
    """,
    re.VERBOSE,
)


def parsable(text: str) -> str:
    """A text of the same length, with simple commands in place of what pylatexenc would misread."""
    with_plain_line_ends = text.replace("\r\n", " \n").replace("\r", "\n")
    return _UNPARSABLE.sub(_stand_in, with_plain_line_ends)


def parse(text: str, start: int, max_nodes: int | None = None) -> list[Node]:
    """The nodes of a `parsable` text, from an offset on."""
    parser = _Parser(text, latex_context=context(), tolerant_parsing=True)
    try:
        nodes: list[Node] = parser.get_latex_nodes(start, read_max_nodes=max_nodes)[0]
    except RecursionError as error:
        raise UnreadableError("has too many braces or environments that are never closed") from error
    except (IndexError, LatexWalkerError) as error:
        raise UnreadableError("ends in the middle of a command") from error
    return nodes[:max_nodes]


def _stand_in(found: re.Match[str]) -> str:
    """A command that is as long as the match, and is read as it should be: as a break, as a name, or not at all."""
    length = len(found[0])
    if found["kept"]:
        return found[0]
    if found["link"]:
        return found["link"].ljust(length, "x")
    opening = r"\input{" if found["block"] else r"\ref{" if found["code"] else r"\st{"
    return opening.ljust(length - 1, "x") + "}"


class _Parser(LatexWalker):  # type: ignore[misc]
    """pylatexenc's parser, with shortcuts for its two slowest steps.

    It makes a token of every letter, and copies the rest of the file at each \\begin and \\end.
    """

    def get_token(self, pos: int, *arguments: Any, environments: bool = True, **options: Any) -> Any:
        if plain := _PLAIN_TEXT.match(self.s, pos):
            return LatexToken("char", plain[0], pos, len(plain[0]), pre_space="")
        if environments and (found := _BEGIN_OR_END.match(self.s, pos)):
            return _environment_token(found)
        return super().get_token(pos, *arguments, environments=environments, **options)


def _environment_token(found: re.Match[str]) -> Any:
    """The token for \\begin or \\end. Without an environment's name, it is only characters."""
    start, command = found.end("space"), found["command"]
    kind = f"{command}_environment" if found["environment"] else "char"
    content = found["environment"] or f"\\{command}"
    return LatexToken(kind, content, start, found.end() - start, pre_space=found["space"])
