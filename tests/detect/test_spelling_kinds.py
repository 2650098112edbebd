"""The kinds of word that a speller is apt to get wrong, a dozen sentences or more of each."""

import pytest
from support import errors

from errmine import Settings
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize

RIGHT = {
    "borrowed phrases": """
        The contract was void ab initio.
        It was a quid pro quo, and a fait accompli.
        She has a certain je ne sais quoi.
        Money is the firm's raison d'etre.
        Money is the firm's raison d’être.
        We ordered a la carte and shared the hors d'oeuvres.
        The court found mens rea in both cases.
        They arrived en masse after the coup d'etat.
        Prices will rise, ceteris paribus.
        He repeated the point ad nauseam.
        It was a laissez-faire policy vis-a-vis the banks.
        The child is not a tabula rasa.
        She graduated summa cum laude.
        He made a faux pas at dinner.
    """,
    "technical words": """
        The analyte was measured twice.
        The solute dissolves in the eluent.
        The titrant was added slowly to the flask.
        The ligand binds to the receptor.
        The supernatant was removed with a pipette.
        The adsorbate forms a single layer.
        Each allele codes for a different kinase.
        The eigenvector has unit length.
        The morpheme has two allomorphs.
        The lessor must notify the assignee.
        The chelator removes iron from the blood.
        The peptide was dissolved in a diluent.
        The integrand is smooth.
        The substituent changes the acidity of the ring.
        We measured the absorbance of the lysate.
        The amplicon was sequenced twice.
        The permittivity of the medium is low.
        The reactant forms a racemate.
        A covariate was added to the model.
        The operon is switched off by a repressor.
        The eluate was collected in a vial.
        The protist has two flagella.
        The dopant changes the bandgap.
        The stoma closes at night.
        The codon is read by the anticodon.
        We used a tokenizer and a lemmatizer.
        The qubit loses its phase quickly.
        The climate was unconducive to farming.
        The virus needs changes in its PB2 gene.
    """,
    "species": """
        The fish Danio rerio is easy to keep.
        The oak Quercus robur grows slowly.
        We studied Mus musculus in the field.
        The bacterium E. coli lives in the gut.
        The worm C. elegans has few cells.
        Zea mays is grown for its grain.
        The cat, Felis catus, hunts at night.
        The frog Rana temporaria lives in ponds.
        Salmo trutta is common in these rivers.
        The dog is Canis lupus familiaris.
        Apis mellifera makes honey.
        The plant Arabidopsis thaliana has a small genome.
        The chimpanzee (Pan troglodytes) uses tools.
        Wheat is Triticum aestivum, and barley is Hordeum vulgare.
        The toad Bufo bufo and the fox Vulpes vulpes live here.
    """,
    "two right words that spell one": """
        We are checking in to the hotel now.
        Please log in to your account.
        He would not give in to pressure.
        She came in to ask a question.
        Hand your essay in to the teacher.
        They moved on to the next topic.
        Hold on to the rail.
        It may be true.
        Every one of the eggs was broken.
        Is there any way to help?
        We spent some time in Rome.
        They are all ready to go.
        We are a small team.
        He tuned in to the news.
        She works with in-house lawyers.
        You can not only read but also write.
        He was a part of the team.
        We went all together in one car.
        Any one of them will do.
        I go there every day.
        They broke in to steal the money.
        The players will work out at noon and set up the net.
        I turned the thief in to the police.
        I love my home town.
    """,
    "clipped words": """
        The dept. has ten teachers.
        The price is ten euros incl. breakfast and tax.
        The max. speed is fifty miles an hour.
        See the refs. at the end.
        The avg. temp. was low.
        Send the docs. to the mgr. today.
        The govt. raised taxes, esp. on fuel.
        It is a prelim. result from the exper. group.
        The conc. of salt was high.
        We need two tbsp. of oil.
        The calc. value is too low.
        The orig. text is in the intro. of the book.
        Room is avail. from June.
    """,
    "words that are like commoner ones": """
        We bought pears.
        I would be sad if he didn't leave.
        The weather in the hills was cold.
        Press the brake gently.
        They will sail at dawn.
        The trail leads to a lake.
        She was sewing a dress.
        The foe retreated.
        Were they at home?
        Fill in the form today.
        I pondered the question.
        He stared at the wall.
        The bog was deep.
        The cart was full of hay.
        These may include fees.
        We ate a roll and some dates.
        The hive was quiet.
        The ferry left the quay.
        The heron stood in the reeds.
    """,
    "both dialects": """
        I think that your favorite actor is in this film.
        My neighbor has a gray car with new tires.
        He traveled ten kilometers to the theater.
        She cashed a cheque at the centre.
        They analyzed the behavior of the group.
        Whilst travelling, she learnt to plough.
        My mom wore cozy pajamas.
        The program has a new catalog.
        I practice the piano to get my license.
        The aluminum airplane is in the harbor.
        The paediatrician was sceptical about the manoeuvre.
        He apologised for the mould on the kerb.
    """,
    "Russian and Greek as themselves": """
        The Russian word сор means litter.
        He said "привет, а где мама" and left.
        The sign read «ТАК» in red.
        We measured TNFα and NF-κB at 5 μm, with α = 0.05 and an α helix.
        They wrote: мама мыла раму, а папа спал.
        The letter А comes first in both alphabets.
        The Greek phrase Ο ήλιος is short.
    """,
}


@pytest.mark.parametrize("kind", RIGHT)
def test_right_words_are_left_alone(kind):
    sentences = [line.strip() for line in RIGHT[kind].strip().splitlines()]
    spellings = [speller().proofread(sentence, tokenize(sentence), Settings()) for sentence in sentences]
    assert [found for spelling in spellings for found in spelling.findings] == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I have а dog named Шарик.", ["a"]),
        ("А friend of mine said so.", ["A"]),
        ("She has а сар.", ["a", "cap"]),
        ("Тhe weather is соld in Mоscow.", ["The", "cold", "Moscow"]),
        ("Ι am frοm Greece and I lικe it.", ["I", "from", "like"]),
        ("IT IS А GOOD САR.", ["A", "CAR"]),
        ("We dоn't know Оlesya.", ["don't", "Olesya"]),
        ("It is a well-knоwn fact.", ["known"]),
        ("I like сhocolat very much.", ["chocolate"]),
    ],
)
def test_look_alike_letters(text, meant):
    found = dict.fromkeys((original, suggestion) for original, _, suggestion in errors(text, only="spelling"))
    assert [suggestion for _, suggestion in found] == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("We had dinner at a small resturant near the harbour.", "restaurant"),
        ("The symptoms usually dissapear within a week.", "disappear"),
        ("The committee reached an agreemnt after long negotiations.", "agreement"),
        ("Her arguement was persuasive and elegantly phrased.", "argument"),
        ("The managment declined to comment on the allegations.", "management"),
        ("It was a truely remarkable performance.", "truly"),
        ("The results were completly unexpected.", "completely"),
        ("He showed great carefullness in his work.", "carefulness"),
        ("The developement of the vaccine took a decade.", "development"),
        ("Such behaviour is unacceptible in a hospital.", "unacceptable"),
        ("Their happyness was short-lived.", "happiness"),
        ("The advertisment appeared in a national newspaper.", "advertisement"),
        ("The samples were analysed seperately.", "separately"),
        ("I was disapointed by the ending.", "disappointed"),
        ("Maria recieves many letters.", "receives"),
    ],
)
def test_a_typo_in_a_fluent_sentence_is_an_error(text, meant):
    assert {suggestion for _, _, suggestion in errors(text, only="spelling")} == {meant}
