"""Verbs: agreement that the network can miss in a fluent sentence, modals where none can stand, and subjunctives."""

from collections.abc import Iterator

from errmine.detect.casing import cased_like
from errmine.detect.inflections import inflect
from errmine.detect.rules.rule import OPENING, Excuse, Match, Rule
from errmine.detect.rules.sentence import SUBORDINATORS, Sentence, word_set

_PLURAL_OF = {"is": "are", "was": "were", "has": "have", "does": "do"}
_PLURAL_OF |= {f"{singular}n't": f"{plural}n't" for singular, plural in _PLURAL_OF.items()}
_SINGULAR_OF = {plural: singular for singular, plural in _PLURAL_OF.items() if "were" not in plural}  # if he were
_AGREEING = dict.fromkeys(["we", "you", "they"], _PLURAL_OF) | dict.fromkeys(["he", "she", "it"], _SINGULAR_OF)
_BEFORE_CLAUSE = SUBORDINATORS | {"", "but", "so"}
_INFINITIVE_OF = {"can": "be able to", "could": "be able to", "must": "have to"}
_RELATIVES = word_set("that which who whoever")
_DEMANDS = word_set(
    """
    advise advised advises advising ask asked asking asks beg begged command commanded decree decreed demand demanded
    demanding demands dictate dictated dictates insist insisted insistence insisting insists mandate mandated mandates
    moved order ordered orders prefer preferred prefers proposal propose proposed proposes proposing recommend
    recommendation recommended recommending recommends request requested requesting requests require required
    requirement requires requiring stipulate stipulated stipulates suggest suggested suggesting suggestion suggests
    urge urged urges urging
    advisable appropriate best condition critical crucial desirable essential fitting imperative important mandatory
    necessary paramount preferable urgent vital
    """
)
_FORCES = word_set(
    """
    blow break burst crack cut fling force hold jerk kick knock lay pop prise prop pry pull push rip shake shove slam
    slice slide slit smash snap split swing tear throw wipe wrench yank
    """
)
_VERBS_BY_RESULT = (
    dict.fromkeys(["bare", "clean", "closed", "open", "short", "shut"], _FORCES)
    | dict.fromkeys(["free", "loose", "slip", "straight"], _FORCES | {"let", "put", "set"})
    | dict.fromkeys(["available", "clear", "known", "plain", "possible", "public"], word_set("make"))
)
_UNREAL = word_set("if lest suppose though wish wished wishes")
_TAKE_TO = word_set(
    "decide decided decides hope hoped hopes need needed needs plan planned plans promise promised promises refuse "
    "refused refuses tried tries try want wanted wants"
)
_SINGULAR_ENDINGS = ("ics", "news", "data", "media")
# How far to look, in tokens:
_RELATIVE_CLAUSE_REACH = 5
_THAT_REACH = 4  # from `asked` to `that`
_SUBJECT_REACH = 10  # from a subject's first word to its verb
_NEXT_VERB_REACH = 5
_CLAUSE_REACH = 8


def pronoun_subject(sentence: Sentence, at: int) -> Match | None:
    """Correct `they was` to `they were`, and `he like` to `he likes`.

    The pronoun must open a clause, because in `he and I are` or `does she have` it does not decide the verb.
    """
    pronoun, verb = sentence.words[at : at + 2]
    if sentence.words[at - 1] not in _BEFORE_CLAUSE:
        return None
    meant = _AGREEING[pronoun].get(verb)
    if not meant and pronoun in ("he", "she") and _is_bare_verb(sentence, at + 1):
        meant = inflect(verb, "third-person")
    return _replaced(sentence, at + 1, meant)


def plural_subject(sentence: Sentence, _: int) -> Match | None:
    """Correct `The dogs barks` to `bark`. Only a simple subject that opens its sentence is checked."""
    at = next(at for at, tag in enumerate(sentence.tags) if tag not in ("DT", "JJ", "PRP$"))
    if sentence.tags[at : at + 2] != ["NNS", "VBZ"] or sentence.roles[at] != "nsubj":
        return None
    noun, verb = sentence.words[at : at + 2]
    is_plural = inflect(noun, "singular") not in (noun, None) and not noun.endswith(_SINGULAR_ENDINGS)
    if not is_plural or verb in ("is", "means"):
        return None
    return _replaced(sentence, at + 1, _PLURAL_OF.get(verb) or inflect(verb, "base"))


def modal_as_infinitive(sentence: Sentence, at: int) -> Match | None:
    """Correct `to could` to `to be able to`, and `will must` to `will have to`."""
    before, verb = sentence.words[at - 1], sentence.after_adverbs(at + 1)
    # `Whoever wants to can come` and `the people I talk to can help` are right.
    nearby = range(max(at - _RELATIVE_CLAUSE_REACH, 0), at)
    ends_relative = any(sentence.words[back] in _RELATIVES or sentence.roles[back] == "relcl" for back in nearby)
    follows_to = before == "to" and sentence.tags[at - 1] == "TO" and not ends_relative
    follows_future = (before in ("will", "won't", "would") and sentence.tags[at - 1] == "MD") or before.endswith("'ll")
    if (follows_to or follows_future) and sentence.tags[verb] == "VB":
        return _replaced(sentence, at, _INFINITIVE_OF[sentence.words[at]])
    return None


def infinitive_without_to(sentence: Sentence, at: int) -> Match | None:
    """Correct `We hope see you` to `to see`. A pronoun must come first, since many of these verbs are nouns too."""
    verb = sentence.words[at + 1]
    has_subject = sentence.words[at - 1] in _AGREEING or sentence.words[at - 1] == "i"
    is_bare = sentence.tags[at + 1] == "VB" and inflect(verb, "base") == verb
    return Match(at + 1, at + 2, f"to {sentence.forms[at + 1]}") if has_subject and is_bare else None


def subjunctive_after_demand(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse the bare verb of `they asked that he stay` and `it is vital she not be late`."""
    that = sentence.find(word_set("that"), at + 1, _THAT_REACH)
    if that is not None and that > at + 1 and sentence.tags[that - 1].startswith("NN"):
        return  # an important goal that changes things
    subject = at + 1 if that is None else that + 1
    if that is None and sentence.words[subject] not in ("he", "she"):
        return
    for verb in range(subject + 1, min(subject + _SUBJECT_REACH, sentence.length)):
        if _is_base_form(sentence, verb):
            if sentence.words[verb - 1] == "not":
                yield verb - 1
            yield verb
            return
        if sentence.is_finite(verb) or sentence.words[verb] in ("to", ","):
            return


def unreal_subjunctive(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse the verb of `if it were`, `I wish she were` and `lest he forget`."""
    verb = sentence.noun_phrase_end(at + 1)
    if verb is None:
        return
    is_pronoun = sentence.words[at + 1] in ("he", "i", "it", "she")
    if (is_pronoun and sentence.words[verb] == "were") or sentence.words[at] == "lest":
        yield verb


def result_before_object(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse `they forced open the lid` and `she set free the birds`, where a result stands next to its verb."""
    verb = inflect(sentence.words[at - 1], "base")
    if verb in _VERBS_BY_RESULT[sentence.words[at]] and sentence.tags[at + 1] in ("DT", "PRP$"):
        yield from (at - 1, at, at + 1)


def verb_after_optional_plural(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse the verb after `box(es)`, where either number agrees."""
    if sentence.words[at - 2] == "(" and sentence.words[at - 1] in ("s", "es", "ies", "ren"):
        yield from (verb for verb in range(at + 1, at + 3) if sentence.is_finite(verb))


def _is_base_form(sentence: Sentence, at: int) -> bool:
    """Whether the token is a verb's base form. One that the tagger took for a noun counts if no verb follows it."""
    word = sentence.words[at]
    if inflect(word, "base") != word:
        return False
    ahead = range(at + 1, min(at + _NEXT_VERB_REACH, sentence.length))
    is_only_verb = not any(sentence.tags[later].startswith(("VB", "MD")) for later in ahead)
    return sentence.tags[at].startswith("VB") or (sentence.tags[at - 1].startswith(("NN", "PRP")) and is_only_verb)


def _is_bare_verb(sentence: Sentence, at: int) -> bool:
    """Whether the token is a present verb without its -s. One tagged as a preposition counts if no verb follows."""
    word = sentence.words[at]
    if inflect(word, "base") != word or word in (inflect(word, "past"), "be"):
        return False
    has_other_verb = sentence.has_finite(at + 1, min(at + _CLAUSE_REACH, sentence.length))
    return sentence.tags[at] in ("VB", "VBP") or (sentence.tags[at] == "IN" and not has_other_verb)


def _replaced(sentence: Sentence, at: int, meant: str | None) -> Match | None:
    """A match that replaces one token, in its letter case. None if there is nothing to replace it with."""
    return Match(at, at + 1, cased_like(sentence.forms[at], meant)) if meant else None


RULES = [Rule(modal_as_infinitive, frozenset(_INFINITIVE_OF), "grammar.verb-form", 0.75)]
BACKSTOPS = [
    Rule(pronoun_subject, frozenset(_AGREEING), "grammar.agreement", 0.95),
    Rule(plural_subject, OPENING, "grammar.agreement", 0.85),
    Rule(infinitive_without_to, _TAKE_TO, "grammar.verb-form", 0.8),
]
EXCUSES = [
    Excuse(subjunctive_after_demand, _DEMANDS),
    Excuse(unreal_subjunctive, _UNREAL),
    Excuse(result_before_object, frozenset(_VERBS_BY_RESULT)),
    Excuse(verb_after_optional_plural, word_set(")")),
]
