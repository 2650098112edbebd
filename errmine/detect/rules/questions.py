"""The order of subject and verb: inverted in a direct question, and not in a reported one."""

from errmine.detect.inflections import inflect
from errmine.detect.rules.rule import Match, Rule, swapped
from errmine.detect.rules.sentence import (
    AUXILIARIES,
    BE,
    CLAUSE_ENDS,
    HAVE,
    MODALS,
    OBJECT_PRONOUNS,
    SUBJECT_PRONOUNS,
    WH_WORDS,
    Sentence,
    word_set,
)

_TAKE_QUESTIONS = word_set(
    """
    ask check choose consider decide describe discover discuss explain forget guess imagine inform know learn notice
    realise realize remember say see show teach tell understand wonder
    """
)
_OTHERS_THAT_TAKE_QUESTIONS = word_set("about clear idea matter out sure")
_FORM_AFTER_DO = {"do": "base", "does": "third-person", "did": "past"}
_KINDS = word_set("kind kinds sort sorts type types")
_PREDICATE_TAGS = word_set("JJ JJR VBG VBN")
_FIXED_PREDICATES = word_set("best matter most point use")  # `I know what is the matter` is English
_NEVER_SUBJECTS = OBJECT_PRONOUNS - SUBJECT_PRONOUNS - {"her"}
_INVERTING_VERBS = MODALS | BE | word_set("didn't doesn't don't")
_NOT_OF_DEGREE = word_set("able different likely possible similar supposed")  # `how we are different` is right
_LONGEST_QUESTION = 14  # tokens


def inverted_reported_question(sentence: Sentence, at: int) -> Match | None:
    """Correct `I wonder where is the bank` to `where the bank is`, and `I know why did he leave` to `why he left`."""
    verb = _wh_phrase_end(sentence, at)
    auxiliary = sentence.words[verb]
    if auxiliary not in AUXILIARIES or not _is_reported(sentence, at):
        return None
    stop = _subject_end(sentence, verb + 1)
    if stop is None:
        return None
    if auxiliary in BE:
        return _uninverted(sentence, verb, stop) if _is_subject_of_be(sentence, at, verb, stop) else None

    main_verb = sentence.after_adverbs(stop)
    is_verb = sentence.tags[main_verb].startswith("VB") or sentence.roles[main_verb] == "ccomp"
    if not is_verb and sentence.words[main_verb] != "like":
        return None
    if auxiliary in _FORM_AFTER_DO:
        meant = inflect(sentence.words[main_verb], _FORM_AFTER_DO[auxiliary])
        return Match(verb, main_verb + 1, f"{sentence.text(verb + 1, main_verb)} {meant}") if meant else None
    if auxiliary in HAVE and sentence.tags[main_verb] != "VBN":
        return None
    return _uninverted(sentence, verb, stop)


def uninverted_direct_question(sentence: Sentence, at: int) -> Match | None:
    """Correct `What I should bring?` to `What should I bring?` A second clause, or a comma, rules that out."""
    words = sentence.words
    opens_question = at == 0 or (at == 1 and words[0] in ("and", "but", "so")) or (at == 2 and words[1] == ",")
    if not opens_question or words[sentence.length - 1] != "?":
        return None
    subject = _wh_phrase_end(sentence, at)
    verb = sentence.noun_phrase_end(subject)
    if verb is None or words[verb] not in _INVERTING_VERBS:
        return None
    if sentence.has_finite(verb + 1, sentence.length) or "," in words[verb:]:
        return None
    return swapped(sentence, subject, verb, verb + 1)


def adjective_parted_from_how(sentence: Sentence, at: int) -> Match | None:
    """Correct `You know how I am happy` to `how happy I am`."""
    verb = sentence.noun_phrase_end(at + 1)
    if verb is None or sentence.words[verb] not in BE or sentence.tags[verb + 1] != "JJ":
        return None
    if sentence.words[verb + 1] in _NOT_OF_DEGREE:
        return None
    is_whole_predicate = sentence.words[verb + 2] in CLAUSE_ENDS or sentence.tags[verb + 2] in ("IN", "TO", "WRB")
    if is_whole_predicate and sentence.words[at + 1] in ("i", "we") and _is_reported(sentence, at):
        return swapped(sentence, at + 1, verb + 1, verb + 2)
    return None


def _subject_end(sentence: Sentence, start: int) -> int | None:
    """The token after the subject that begins here, if one does."""
    if sentence.words[start] in _NEVER_SUBJECTS:
        return None
    stop = sentence.noun_phrase_end(start)
    return start + 1 if stop is None and sentence.words[start] in ("this", "that") else stop


def _uninverted(sentence: Sentence, verb: int, stop: int) -> Match:
    """Put the auxiliary after its subject. `How is it like` needs `what` too."""
    match = swapped(sentence, verb, verb + 1, stop)
    if sentence.forms[verb - 1] == "how" and "like" in sentence.words[stop : stop + 2]:
        return Match(verb - 1, stop, f"what {match.suggestion}")
    return match


def _wh_phrase_end(sentence: Sentence, at: int) -> int:
    """The token after `where`, `how old`, `how much money` or `what kind of shoes`."""
    word, following = sentence.words[at : at + 2]
    stop = at + 1
    if word == "how" and sentence.tags[stop] in ("JJ", "RB"):
        stop += 1
    if word in ("what", "which") or following in ("many", "much"):
        if sentence.words[stop] in _KINDS and sentence.words[stop + 1] == "of":
            stop += 2
        while sentence.tags[stop] in ("JJ", "NN", "NNS") or sentence.words[stop] == "else":
            stop += 1
    return stop


def _is_reported(sentence: Sentence, at: int) -> bool:
    """Whether the wh-word follows a verb such as `know` or `tell me`, or is joined to a question that does."""
    words = sentence.words
    if words[at - 1] in ("and", "or"):
        earliest = max(at - _LONGEST_QUESTION, 0)
        at = sentence.find(WH_WORDS, earliest, at - earliest) or at
    before = at - 1
    if words[before] in ("exactly", "please", "really"):
        before -= 1
    if words[before] in OBJECT_PRONOUNS:
        before -= 2 if words[before - 1] == "to" else 1
    is_governed = inflect(words[before], "base") in _TAKE_QUESTIONS or words[before] in _OTHERS_THAT_TAKE_QUESTIONS
    # A capital on the wh-word opens a quoted question, unless the whole text is in capitals.
    has_same_case = sentence.forms[at].islower() == sentence.forms[before][1:].islower()
    return is_governed and has_same_case


def _is_subject_of_be(sentence: Sentence, wh_word: int, verb: int, stop: int) -> bool:
    """Whether the phrase after `be` is its whole subject. In `who is a doctor` the wh-word is the subject."""
    words, tags = sentence.words, sentence.tags
    if tags[verb + 1] in ("PRP", "EX"):
        return True
    is_whole = words[stop] in CLAUSE_ENDS or tags[stop] in _PREDICATE_TAGS or tags[stop] in ("IN", "RB")
    if words[wh_word] not in ("what", "which", "who"):
        return is_whole and words[stop] != "that"
    is_definite = words[verb + 1] in ("the", "this", "that") or tags[verb + 1] in ("PRP$", "NNP")
    is_fixed = not _FIXED_PREDICATES.isdisjoint(words[verb:stop]) or "JJS" in tags[verb:stop]
    is_last = words[stop] in CLAUSE_ENDS or words[stop] in ("about", "like") or tags[stop] in ("VBG", "VBN")
    return is_definite and is_last and not is_fixed


RULES = [
    Rule(inverted_reported_question, WH_WORDS, "grammar.word-order", 0.85),
    Rule(uninverted_direct_question, WH_WORDS, "grammar.word-order", 0.95),
    Rule(adjective_parted_from_how, word_set("how"), "grammar.word-order", 0.8),
]
