"""Whether `a` or `an` fits the sound that follows."""

from collections.abc import Iterator

from errmine.detect.casing import cased_like
from errmine.detect.rules.rule import Excuse, Match, Rule
from errmine.detect.rules.sentence import Sentence, word_set
from errmine.detect.rules.sounds import is_familiar, possible_articles
from errmine.detect.tokens import STAND_IN

_ARTICLES = word_set("a an")
_UNSAID_MARKS = word_set("\" ' $ £ € * (")  # the article goes by the word after these
_BEFORE_LETTER = word_set("an appendix class grade group letter option part plan point section type vitamin")
_AFTER_ARTICLE = ("CD", "FW", "JJ", "NN", "RB", "VBG", "VBN")
_NOT_AFTER_ARTICLE = word_set("also always as each even other only often then")  # `an` is then a slip for `and`


def a_or_an(sentence: Sentence, at: int) -> Match | None:
    """Correct `a orange` to `an orange`, and `an UFO` to `a UFO`."""
    is_letter = at > 0 and (sentence.forms[at] == "A" or sentence.words[at - 1] in ("letter", "vitamin"))
    following = _next_said(sentence, at)
    if is_letter or sentence.tags[at] != "DT" or not sentence.tags[following].startswith(_AFTER_ARTICLE):
        return None
    if sentence.forms[following].startswith(STAND_IN):  # nobody knows how code or a formula is said
        return None
    right = possible_articles(sentence.forms[following])
    if not right or sentence.words[at] in right or sentence.words[following] in _NOT_AFTER_ARTICLE:
        return None
    return Match(at, at + 1, cased_like(sentence.forms[at], right[0]))


def article_against_spelling(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse `an MBA` and `a Ouija board`. The article is right by sound, and the network goes by letters."""
    article, following = sentence.words[at], sentence.forms[_next_said(sentence, at)]
    by_letter = "an" if following[:1].lower() in "aeiou" else "a"
    is_ordinary_word = following.isalpha() and is_familiar(following.lower()) and not following.isupper()
    right = possible_articles(following)
    is_surprising = article in right and (article != by_letter or len(right) > 1) and not is_ordinary_word
    if is_surprising or (article == "an" and following.startswith(STAND_IN)):
        yield at


def letter_as_noun(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse a letter that is not an article, as in `an A in maths` and `the letter a`. Two clues must agree."""
    clues = (
        sentence.forms[at] == "A",
        sentence.words[at - 1] in _BEFORE_LETTER,
        not sentence.tags[at + 1].startswith(_AFTER_ARTICLE),
    )
    if at and sum(clues) >= 2:
        yield at


def _next_said(sentence: Sentence, at: int) -> int:
    """The token that is spoken after this one."""
    return at + 2 if sentence.words[at + 1] in _UNSAID_MARKS else at + 1


RULES = [Rule(a_or_an, _ARTICLES, "grammar.article", 0.9)]
EXCUSES = [Excuse(article_against_spelling, _ARTICLES), Excuse(letter_as_noun, word_set("a"))]
