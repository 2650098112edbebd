"""Each rule on sentences that need it, and on right ones that look like them. Only tags come from the network."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import errmine
from errmine.detect import rules
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document, Markup, Prose


def lines(text):
    return [line.strip().replace("¶", "\n") for line in text.strip().splitlines()]


def analysed(text):
    (analysis,) = errmine.analyze([errmine.Document("", text)])
    return analysis


def found(analysis):
    leading, backstops = rules.findings(analysis)
    capitals = rules.missing_capitals(analysis.document.prose, analysis.tokens)
    return sorted([*leading, *backstops, *capitals], key=lambda finding: finding.start)


def versions(case):
    """`a {wrong|right} b` as the text with its error, and without."""
    before, _, rest = case.partition("{")
    choice, _, after = rest.partition("}")
    return [before + words + after for words in choice.split("|")]


REPAIRS = {
    "grammar.article": """
        She works for {a|an} NGO in Kenya.
        They sent {a|an} SMS to every parent.
        He drives {a|an} SUV.
        It was {an|a} UN report.
        We saw {an|a} UFO.
        She is {an|a} NATO officer.
        I need {a|an} X-ray.
        It was {a|an} 11-hour flight.
        He paid {a|an} $80 fine.
        It is {an|a} 100-page book.
        Send me {a|an} mp3 file.
        {A|An} honest man would pay.
        It was {an|a} one-way street.
        He is {an|a} Ukrainian poet.
        She ate {a|an} orange.
        It is {an|a} useful tool.
    """,
    "grammar.spacing": """
        The bus was {late.We|late. We} walked.
        I bought {apples,pears|apples, pears} and milk.
        {Stop!That|Stop! That} is mine.
        Is it {far?No|far? No}, it is near.
        I like {tea ,|tea,} but not coffee.
        I like {tea ,but|tea, but} not coffee.
        Are you {ready ?|ready?}
        We need one {thing:time|thing: time}.
        It was {cold;we|cold; we} stayed in.
        We saw {Oslo(the|Oslo (the} capital) first.
        We saw Oslo {( the|(the} capital) first.
        We saw Oslo (the {capital)and|capital) and} Bergen.
    """,
    "grammar.punctuation": """
        We sang{，|, }and they danced.
        We sang{， |, }and they danced.
        It was late{。|. }We left.
        Bring pens{、|, }paper and glue.
        Why not{？|?}
        I need one thing{：|: }time.
        Oslo{（| (}the capital) is small.
    """,
    "spelling.capitalization": """
        {our|Our} school is very old.
        {it's|It's} a long way home.
        A Day Out¶¶{last|Last} week we saw a play.
        It rained all day.¶¶{nobody|Nobody} went out.
        We flew to Oslo. {it|It} was cold.
        I saw it. {she|She} did not.
        Is it far? {we|We} can walk.
        Dear Ann,¶¶{thank|Thank} you for the book.
    """,
    "grammar.repeated-word": """
        We can go to {to |}the park.
        She left it in the {in the |}kitchen.
        {We're are|We are} almost ready.
        {She's is|She is} my best friend.
        {You're are|You are} right.
        {I've have|I have} seen it.
        {He'll will|He will} come later.
        I think {that's is|that is} true.
        {It's was|It was} a good day.
        {There's is|There is} a shop here.
    """,
    "grammar.word-form": """
        The train is {more cheap|cheaper} than the plane.
        My new job is {more easier|easier}.
        It is the {most big|biggest} lake in my country.
    """,
    "grammar.verb-form": """
        I hope to {can|be able to} visit you.
        She studies hard to {could|be able to} pass.
        You will {must|have to} wait.
        We will {can|be able to} see the sea.
        I don't want to {must|have to} ask twice.
    """,
    "grammar.agreement": """
        They {was|were} late.
        She {don't|doesn't} like it.
        He {like|likes} football.
        The boys {eats|eat} a lot of bread.
    """,
    "grammar.other": """
        Although he is rich, {but |}he is not happy.
        Though the room was small, {but |}we liked it.
        Even though I studied hard, {but |}I failed the test.
        Although she was ill {but |}she came to school.
        Because the shop was closed, {so |}we went home.
        Since the bus was full, {so |}we walked.
        Since it was late, {so |}I took a taxi.
        Because my father is a doctor, {so |}I want to study medicine.
    """,
    "grammar.that-which": """
        My uncle, {that|who} lives abroad, is a pilot.
        We went to Lisbon, {that|which} has many hills.
    """,
    "grammar.run-on": """
        The shop was closed{, we|. We} went home.
        My brother likes chess{,|.} I prefer cards.
    """,
    "grammar.fragment": """
        We took a taxi{. Because|, because} it was snowing.
        He passed{. Although|, although} he never studied.
        She lost her keys{. Which|, which} was a pity.
    """,
    "grammar.word-order": """
        Could you tell me where {is the bank|the bank is}?
        I wonder what time {is it|it is}.
        She asked me how old {am I|I am}.
        I don't know who {is your teacher|your teacher is}.
        Do you know what {is his name|his name is}?
        Do you know when {does the shop open|the shop opens}?
        He asked why {did we leave|we left} so early.
        Tell me what kind of shoes {should I|I should} bring.
        I am not sure where {can I|I can} park.
        I can't remember where {are my keys|my keys are}.
        I'd like to know how much {does it cost|it costs}.
        Tell me {how is the food|what the food is} like.
        What {I should|should I} bring?
        You know how {I am happy|happy I am}.
        I {always am|am always} late.
        She {never can|can never} find her keys.
        We {eat always|always eat} fish on Fridays.
        He {goes never|never goes} to the gym.
        I will {be always|always be} your friend.
        {Always I|I always} walk to school.
        {Always we are|We are always} tired.
        I like {very much this song|this song very much}.
        We enjoyed {a lot the concert|the concert a lot}.
        She speaks {very well English|English very well}.
        {All we|We all} agree with you.
        I invited {my all|all my} friends.
        It was {a quite|quite an} easy test.
        He is not {enough old|old enough} to drive.
        Please pick {up me|me up} at six.
    """,
}
RIGHT = """
    He has a URL, an SQL book, a SIM card and an LED lamp.
    It took an hour, as a European or a Ugandan would say.
    She won an 18th title and a 1,100-euro prize.
    It is an historic day, and a historic win.
    He got an A and a B.
    Option a is the best.
    Use an `if` statement or a `else` branch.
    She paid 3.50 at 10:30 for a 2 : 1 mix.
    I use .NET and user.name daily :)
    Wait . . . what was that?
    Each student(s) may (re)write f(x,y).
    He wrote 你好，世界 on the board.
    iPhones are dear.
    Send the docs. to the supt. today.
    tests/ holds the type R:VERB.
    a short phrase
    "Why?" she asked.
    We need the following:¶¶flour and two eggs.
    It weighs 3 lbs. and costs little.
    He said that that was the end.
    I told you you were right.
    All it was was a joke.
    They went to Bora Bora and on and on and on.
    It's been a day, and I'd had enough.
    Anyone who wants to can come.
    The people I talk to can help.
    We need more small shops and more older teachers.
    I have never been more proud of her.
    He and I are friends, but does she have any?
    Although it rained, we went out, but we got wet.
    Although it was small but cosy, we left.
    Because it was so late, we went home.
    Since Monday it has rained, so we stay in.
    Hello Maria, that is very kind of you.
    We need one thing, that is, more time.
    I sang, she danced, and they clapped.
    By the time you arrive, we will be gone.
    Why did we leave? Because it was late.
    Notes:¶¶- Because it was late.
    Tomorrow we were meant to fly, but the airport is shut.
    I know who is a doctor and what is the best way.
    I wonder what is happening.
    She asked, "Where is the bank?"
    Ask them who has the key.
    When I am late, who waits?
    It really is late, and I never will.
    The people I know always help.
    She promised never to tell.
    Never have I seen such a mess.
    Even I know that.
    It costs so much money.
    Thank you very much John.
    All we need is time.
    We have enough good players.
    She ran up it.
"""
# The words in brackets are those that the network tends to flag.
EXCUSED = """
    We took {an} Uber and {an} MRI.
    She bought {a} Ouija board and {an} `int` type.
    I got an {A} and two {Bs}.
    She earned three {As} in her exams.
    Mind your {p's} and {q's}.
    It costs 5 euros {excl. tax}.
    Boil it for 3 {min. and} serve.
    Name the {party(ies)} and the {child(ren)}.
    He wrote that "{[t]he} war {end[ed]}" in {Agust [sic]}.
    Get {'em} while they're hot, {'cause} we're {leavin'}.
    The judge ordered that she {pay} the costs.
    We insist that the report {be} published.
    It is essential that each child {have} a desk.
    The board proposed that the chairman {resign}.
    I suggest he {not go} alone.
    If it {were} mine, I would sell it.
    What he {says says} a lot.
    They {forced open the} lid and {set free the} birds.
    Tick the {box(es)} that {apply}.
    What she {is is} a genius.
    The road is closed{, the} police said.
    It will rain{, said} Anna.
    Thanks Bob{, that} helps a lot.
    Steps:¶¶{a) open} the box¶{b) read} the note
    {Fig. 3. Map of study area.}
    {Table 4: Mean score by age group}
    Run {`pip instal`} on {setup.cfg}.
    {Okafor, C. N., & Lind, T. (2011). Rivers and trade. Econ Hist Rev, 4(2), 1-9.}¶¶We agree.
    {Silva, Marta. "On maps." Atlas Review, vol. 3, 2004, pp. 5-9.}
    {[2] K. Ito and L. Park, "Fast sort," in Proc. Algo, 2015.}
    {3. Berg JK, Olsen P. Sleep in shift workers. Occup Med. 2016;12:33-9.}
    {World Health Organization. (2020). Report on ageing.}
"""
NOT_EXCUSED = """
    I stayed at home {As} I was ill.
    She tried {open} the door.
    He said that she {go} there daily.
    The shop was closed{, we} went home.
    It was {an} useful day.
    Steps:¶¶1. She {have} to open the box.
    However, Lee (2019) {say} that it works.
"""


@pytest.mark.parametrize(("code", "case"), [(code, case) for code, text in REPAIRS.items() for case in lines(text)])
def test_one_finding_whose_suggestion_is_the_whole_repair(code, case):
    wrong, right = versions(case)
    (finding,) = found(analysed(wrong))
    spliced = wrong[: finding.start] + finding.suggestion + wrong[finding.end :]
    assert (finding.code, spliced.replace("  ", " ") if not finding.suggestion else spliced) == (code, right)
    assert found(analysed(right)) == []


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []


def bracketed(case):
    """The analysis of a text, and those of its tokens that were in braces."""
    text, spans = "", []
    for number, part in enumerate(case.replace("}", "{").split("{")):
        spans += [range(len(text), len(text) + len(part))] * (number % 2)
        text += part
    analysis = analysed(text)
    return analysis, {at for at, start in enumerate(analysis.tokens.starts) if any(start in span for span in spans)}


@pytest.mark.parametrize("case", lines(EXCUSED))
def test_excused(case):
    analysis, wanted = bracketed(case)
    assert wanted <= rules.excused(analysis)
    assert found(analysis) == []


@pytest.mark.parametrize("case", lines(NOT_EXCUSED))
def test_not_excused(case):
    analysis, errors = bracketed(case)
    assert errors and errors.isdisjoint(rules.excused(analysis))


TRIGGERS = sorted({word for entry in [*rules.LEADING, *rules.BACKSTOPS, *rules.EXCUSES] for word in entry.triggers})
WORDS = st.sampled_from(TRIGGERS) | st.sampled_from(
    "I it know is can be to of the big dog . , ? ( ) [ ] ' ， \n".split(" ")
)
TAGS = st.sampled_from("DT IN JJ MD NN NNP NNS PRP RB TO VB VBD VBZ".split())
ROLES = st.sampled_from("ROOT dobj nsubj prt relcl".split())


@given(st.lists(st.tuples(WORDS, st.sampled_from([" ", " ", ""])), max_size=14), st.data())
def test_findings_index_the_text_and_never_overlap_whatever_the_tags(pieces, data):
    text = "".join(word + gap for word, gap in pieces)
    tokens = tokenize(text)
    tags, roles = (data.draw(st.lists(labels, min_size=len(tokens), max_size=len(tokens))) for labels in (TAGS, ROLES))
    analysis = Analysis(Document("", text), tokens, [], tokens.forms, tags, roles)
    leading, backstops = rules.findings(analysis)
    findings = sorted([*leading, *backstops], key=lambda finding: finding.start)
    assert all(text[f.start : f.end] == f.original != f.suggestion for f in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    assert rules.unchecked(analysis.document.prose, tokens) <= rules.excused(analysis) <= set(range(len(tokens) + 1))


def test_a_reference_ends_with_its_paragraph():
    prose = Prose("Roy, A. (2001). On salt and the\nold roads. Hill Press.\n\nIt is godd.")
    tokens = tokenize(prose.text)
    assert rules.unchecked(prose, tokens) == set(range(len(tokens) - 4))


def test_markup_beside_a_mark_is_no_spacing_error():
    text = "We left <!-- x -->, then<b>,</b> slept."
    markup = (Markup(8, 18, "skip"), Markup(24, 27, "skip"), Markup(28, 32, "skip"))
    (analysis,) = errmine.analyze([errmine.Document("", text, markup=markup)])
    assert found(analysis) == []


@pytest.mark.parametrize(
    ("word", "article"),
    [
        ("hour", "an"),
        ("unicorn", "a"),
        ("unimportant", "an"),
        ("FBI", "an"),
        ("11,000", "an"),
        ("110", "a"),
        ("!", "a"),
    ],
)
def test_indefinite_article(word, article):
    assert rules.indefinite_article(word) == article
