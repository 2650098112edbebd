"""What LaTeX's commands and environments mean for the prose, and which arguments they take.

Arguments are in pylatexenc's notation: `*` is an optional star, `[` an optional argument, `{` a required one.
"""

from functools import cache
from typing import Any, Literal

from pylatexenc import latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

# The last argument of a `text`, `quote`, `heading` or `note` is prose. The arguments of the others are not.
Role = Literal["text", "quote", "heading", "note", "name", "skip", "space", "break"]

# Each line has a role, a pattern of arguments, and the names that have both.
_MACROS: list[tuple[Role, str, str]] = [
    ("text", "{", "emph textbf textit textmd textnormal textrm textsc textsf textsl textup text underline uline ul hl"),
    ("text", "{", "mbox fbox alert textsubscript MakeUppercase MakeLowercase centerline"),
    ("text", "[{", "added hyperref"),
    ("text", "[[{", "makebox framebox"),
    ("text", "[{{", "textcolor colorbox href hyperlink hypertarget rotatebox scalebox foreignlanguage"),
    ("text", "*{{{", "multicolumn multirow resizebox"),
    ("text", "[[[{{", "parbox"),
    ("quote", "*{", "enquote say"),
    ("heading", "*[{", "title subtitle part chapter section subsection subsubsection paragraph subparagraph caption"),
    ("heading", "{", "frametitle framesubtitle opening closing"),
    ("heading", "{[{", "captionof"),
    ("note", "[{", "footnote footnotetext endnote marginpar thanks"),
    ("name", "*[[{", "cite Cite citet Citet citealt citealp citeauthor Citeauthor citeyear citetitle citeA"),
    ("name", "*[[{", "textcite Textcite newcite fullcite"),
    ("name", "*{", "ref eqref pageref autoref cref Cref vref nameref url path nolinkurl texttt ensuremath"),
    ("name", "[{", "gls Gls glspl Glspl ac acs acl acp acrshort acrlong num si unit ang ce sqrt"),
    ("name", "[{{", "SI qty frac"),
    ("name", "", "TeX LaTeX LaTeXe today"),
    ("skip", "*[[{", "citep Citep citeyearpar parencite Parencite autocite Autocite footcite supercite"),
    ("skip", "*[{", "label index nocite includegraphics vspace color todo deleted sout st textsuperscript phantom"),
    ("skip", "*[{", "pagestyle thispagestyle pagenumbering selectlanguage linespread setstretch hypersetup lstset"),
    ("skip", "*[{", "captionsetup graphicspath geometry rowcolor cellcolor cline hyphenation fontfamily"),
    ("skip", "{{", "setlength addtolength setcounter addtocounter fontsize markboth"),
    ("skip", "[{{", "rule"),
    ("skip", "{{{", "addcontentsline definecolor"),
    ("skip", "*{[[{", "newcommand renewcommand providecommand"),
    ("skip", "*{[[{{", "newenvironment renewenvironment"),
    ("skip", "[", "footnotemark toprule midrule bottomrule pagebreak nopagebreak"),
    (
        "skip",
        "",
        "bf it em rm sc sf sl tt bfseries itshape rmfamily scshape sffamily slshape ttfamily upshape mdseries",
    ),
    ("skip", "", "normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont"),
    ("skip", "", "centering raggedright raggedleft arraybackslash noindent indent protect relax strut hline tightlist"),
    ("skip", "", "endhead endfirsthead endfoot endlastfoot phantomsection xspace - / @ !"),
    ("space", "*{", "hspace"),
    ("space", "", "quad qquad hfill enspace thinspace space linebreak , ; :"),
    ("break", "[", "item printbibliography"),
    ("break", "*[{", "input include bibliography bibliographystyle addbibresource documentclass usepackage"),
    ("break", "*[{", "author date address affiliation institute email signature keywords lstinputlisting"),
    ("break", "", "par maketitle tableofcontents newpage clearpage appendix bigskip medskip smallskip vfill"),
    ("break", "", "tabularnewline"),
]
_ENVIRONMENTS: list[tuple[Role, str, str]] = [
    ("name", "", "equation eqnarray align alignat flalign gather multline displaymath math"),
    ("heading", "[", "itemize enumerate description compactitem compactenum"),
    ("heading", "[{", "tabular longtable array"),
    ("heading", "{[{", "tabular* tabularx tabulary"),
    ("text", "[", "figure table theorem lemma proof definition frame"),
    ("text", "[[[{", "minipage subfigure multicols spacing otherlanguage letter column"),
    ("text", "[{[{", "wrapfigure wraptable"),
    ("break", "", "thebibliography CSLReferences tikzpicture picture algorithmic"),
]

MACRO_ROLES = {name: role for role, _, names in _MACROS for name in names.split()}
ENVIRONMENT_ROLES = {name: role for role, _, names in _ENVIRONMENTS for name in names.split()}


@cache
def context() -> Any:
    """pylatexenc's table of commands and environments, with those above taking precedence."""
    macros = [MacroSpec(name, arguments) for _, arguments, names in _MACROS for name in names.split()]
    environments = [EnvironmentSpec(name, arguments) for _, arguments, names in _ENVIRONMENTS for name in names.split()]
    known = latexwalker.get_default_latex_context_db()
    known.add_context_category("errmine", macros=macros, environments=environments, prepend=True)
    return known
