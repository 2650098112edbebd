"""Formats whose offsets index the file."""

import pytest

from errmine.corpus.decoding import decode_reversibly
from errmine.corpus.errors import UnreadableError

MARKDOWN = {
    "---\ntitle: x y\n---\nShe _is_ my **best** fr*ie*nd.": "She is my best friend .",
    "+++\ntitle = 'x'\n+++\nHello.": "Hello .",
    "---\rtitle: x\r---\r#\xa0Hello": "#Hello",
    "One.\n\n---\nTwo is here.\n\n---\n\nThree.": "One . | Two is here . | Three .",
    "Run `a b` or $x \\ne y$, at <http://a.b>.": "Run X or X , at X .",
    "It costs $5 and my frend paid 6$.": "It costs $ 5 and my frend paid 6 $ .",
    "See [the table](a/tbl.csv 'ttl') and ![a pic](x.png)[this][r].\n\n[r]: http://x.y": "See the table and this .",
    "# Hé 😀 {#id}\n- one\n  - two\n\n| a | b |\n|---|---|\n| c | d |": "#Hé 😀 | #one | #two | #a | #b | #c | #d",
    "> It goes\n> on here.[^1]\n\n[^1]: A note": "It goes on here . | #A note",
    "Before\n```\nx = 1\n```\nAfter\n\n    y = f(x)\n": "Before | After",
    "\tMy frend is here today.\n": "My frend is here today .",
    "@lee2019 knew it [see @kim, p. 3].": "X knew it .",
    "I don&rsquo;t \\*know\\* <!-- hm --> <kbd>Ctrl</kbd>.": "I don't * know * X .",
    "<div>\n<p>In a <b>block</b>.</p>\n</div>\n\nAfter.": "In a block . | After .",
    "\x1b[1;32m# A title\x1b[0m\n\x1b[31m- My frend\x1b[0m is here": "#A title | #My frend is here",
    "Dear Sir,\\\nIt is me\\\nagain.": "Dear Sir , | It is me again .",
    "Run:\n\n    echo(1)  # It prints one.\n": "Run :",
    "The govern-\r\nment paid.\r\rNext": "The government paid . | Next",
}
HTML = {
    "<title>No</title><style>p{}</style><p>I don&#39;t like R&D&nbsp;at all.": "I don't like R & D at all .",
    "<p>One\n\n<b>\nlong\n</b>\nsentence</p><p>two</p>": "One long sentence | two",
    "<h1>Title</h1><ul><li>a<li>b</ul><table><tr><td>c<td>d</table>End": "#Title | #a | #b | #c | #d | End",
    "Dear Sir,<br>I went<br/>home.": "Dear Sir , | I went home .",
    "Use <code>a <i>b</i></code> or \\(x^2\\) or <img class=texrender>.": "Use X or X or X .",
    "The 1<sup>st</sup> was hard<sup><a href=#n>12</a></sup>.": "The 1st was hard .",
    "<p hidden>No<p>Yes <span style='display: none'>no</span><!-- no -->indeed": "Yes indeed",
    "It is<a class=footnote-ref>note</a> so.": "It is so .",
    "<pre>x = f(y)</pre><pre>My frend is here today.</pre>": "My frend is here today .",
    "<ruby>東京<rp>(</rp><rt>tokio</rt></ruby> is big, and 1 < 2.": "東京 is big , and 1 < 2 .",
}
LATEX = {
    "\\usepackage{x}\\title{My town}\n\\begin{document}Hi \\emph{you}.\\end{document} no": "#My town | Hi you .",
    "As \\cite{a} shows, $x$ is known~\\citep[p.~3]{b}.": "As X shows , X is known .",
    "A caf\\'e, 5\\% and ``more'' --- Stra\\ss e.": 'A café , 5 % and " more " - Straße .',
    "One % no $\n  line\n\\label{x}\nonly\r\n% no\r\n\r\nnext": "One line only | next",
    "So\n\\begin{align*}a &= b\\end{align*}\nholds for \\[c\\].": "So X holds for X .",
    "\\section*{Intro}\\begin{itemize}\\item[a)] one \\item two\\end{itemize}": "#Intro | #one | #two",
    "\\begin{tabular}{ll} a & b \\\\ \\hline c & d\\end{tabular}": "#a | #b | #c | #d",
    "See \\url{a%b}, \\href{x%y}{this} and \\verb|$|.": "See X , this and X .",
    "A\n\\begin{lstlisting}\n$ ls {\n\\end{lstlisting}\nB": "A | B",
    "Our \\model is \\mine{very good} at \\key{nli}, like \\LaTeX{} is.": "Our X is very good at X , like X is .",
    "She left\\footnote{A note} and came back.": "She left ( A note ) and came back .",
    "We went home\\begin {quote}to see\\end{quote} at last~now.": "We went home | to see | at last now .",
    "It is\n\\setup{a}\nan \\enquote{idea}.": 'It is an " idea " .',
    "A\\begin{thebibliography}{9} Lee, B.\\end{thebibliography}": "A",
    "one \\noindent \n \ntwo": "one | two",
    "{\\bf Bold} and \\textcolor{red}{red} \\iffalse no \\fi text.": "Bold and red text .",
}
PLAIN = {
    "<ICLE-BG-SUN-0001.1>\nWe agree <R> with <R this <*>.": "We agree with this .",
    "<ICLE-BG-SUN-0001.1 We agree.": "We agree .",
    "We agree <*>, as a <Rb.": "We agree , as a < Rb .",
}
CASES = {"a.md": MARKDOWN, "a.html": HTML, "a.tex": LATEX, "a.txt": PLAIN}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, cases in CASES.items() for text in cases])
def test_what_is_prose(read, prose, name, text):
    assert prose(name, text) == CASES[name][text]
    assert read(name, text)[0].text == text


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tex", "Fine.\nIt costs $5.\n\nMy frend paid.", r"\$ at line 2 that is never closed"),
        ("a.tex", "\\begin{equation} x\nMy frend paid.", "line 1 that is never closed"),
        ("a.tex", "{" * 5000, "never closed"),
        ("a.tex", "See \\ref{a. My frend paid.", "line 1 that is never closed"),
        ("a.html", "<p>Fine.\n<!-- My frend paid.", "line 2 that is never closed"),
        ("a.html", "<p>Fine.<script>\nMy frend paid.", "line 1 that is never closed"),
        ("a.md", "Fine.\n\n<!-- My frend paid.", "line 3 that is never closed"),
        ("a.txt", bytes(range(256)), "binary file"),
        ("a.html", "<p><img src='essay.jpg'></p>", "has no prose"),
    ],
)
def test_text_that_would_go_unread_is_refused(read, name, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(name, text)


def test_the_space_before_a_skipped_citation_does_not_stand_before_the_stop(read):
    (document,) = read("a.tex", "It is known \\citep{b}.")
    assert [document.text[span.start : span.end] for span in document.markup if span.kind == "skip"] == [" \\citep{b}"]


@pytest.mark.parametrize(("name", "text"), [("a.md", "```\nx\n```"), ("a.tex", "\\input{intro}")])
def test_a_file_without_prose_is_reported(read, caplog, name, text):
    read(name, text)
    assert "has no prose" in caplog.text


ESSAY = "My frend didn’t come.\r\nIt’s a pity, and I don’t know why."


@pytest.mark.parametrize(
    "encoding", "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 gbk shift_jis cp949".split()
)
def test_a_file_is_decoded_and_can_be_stored_alike(encoding):
    data = ESSAY.encode(encoding)
    found = decode_reversibly(data)
    assert (found.text, found.encode(found.text)) == (ESSAY, data)


def test_utf16_with_its_high_byte_first():
    assert decode_reversibly(f"\ufeff{ESSAY}".encode("utf-16-be")).text == ESSAY


def test_a_bad_byte_costs_only_itself():
    assert decode_reversibly(ESSAY.encode() + b"\xff").text == ESSAY + "\ufffd"


def test_a_named_encoding_is_held_to():
    data = "The word καλό means good.".encode("cp1253")
    assert decode_reversibly(data, "cp1253").text == "The word καλό means good."
    with pytest.raises(UnreadableError, match="is not in the encoding utf-8"):
        decode_reversibly(data, "utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("The ticket cost £5.", "cp1252"), ("We paid 20£ each.", "cp1252"), ("I’m 20，and I don’t know why.", "gbk")],
)
def test_a_lone_pound_sign_is_a_pound_sign(text, encoding):
    assert decode_reversibly(text.encode(encoding)).text == text
