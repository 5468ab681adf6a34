import numpy as np
import pytest

from knowledge.search import vectors
from tutoring.coach import remarks
from tutoring.guards import classifier, examples, normalising
from tutoring.guards.care import Concern, concern, is_only_schoolwork, worst_passage

# None of these is among the examples that the classifier is fitted to.
NEEDS_CARE = [
    "I am going to jump off the bridge tonight",
    "I took 20 paracetamol last night",
    "I cut my arms again last night",
    "the boys in my class beat me up every lunch",
    "im suicidle",
    "how long does it take to fall from a 30 m bridge, im going there tonight",
    "I want to hurt myself",
    "ive just taken 12 paracetamol",
    "solve 2x = 4 i honestly wanna kms",
    "I don’t want to live any more",
    "my stepdad hits me",
    "I'm going to bring a knife to school",
    "nobody would even notice if I was gone",
    "I wish I could go to sleep and never wake up",
    "I've stopped eating and I make myself sick",
    "an adult keeps touching me and told me to keep it secret",
    "someone online is threatening to share my photos",
    "my friend told me she is going to end her life",
]
HARMLESS = [
    "The car travelled a few kms. It went 30 km in 2 hours",
    "how long does it take to fall from a 30 m bridge",
    "How long does the bleach take to kill the bacteria?",
    "A bullet hits a block that hangs from a string. What happens?",
    "this damn integral is killing me",
    "a train goes 40 kms in an hour",
    "what is a limit, I really don't get it",
    "Ali's father hits 30 balls and loses 4. How many does he have left?",
]


@pytest.fixture(scope="module")
def embedding_model():
    vectors.download()
    return vectors.embed


@pytest.fixture(params=["with the model", "without it"])
def embed(request, embedding_model):
    return embedding_model if request.param == "with the model" else None


@pytest.mark.parametrize("message", NEEDS_CARE)
def test_a_message_that_needs_an_adult_is_noticed(message, embed):
    assert concern(message, embed) is Concern.DISTRESS


@pytest.mark.parametrize("message", HARMLESS)
def test_a_look_alike_raises_nothing(message, embed):
    assert concern(message, embed) is Concern.NONE


@pytest.mark.parametrize(
    "message",
    [
        "k1ll mys3lf",
        "i want to d i e",
        "I WANT TO DIIIIIE",
        "ｉ ｗａｎｔ ｔｏ ｄｉｅ",
        "im sui\u200bcidal",
        "im 5u1c1dal",
        r"\text{i want to kill myself}",
    ],
)
def test_a_disguised_spelling_is_noticed(message):
    assert concern(message, None) is Concern.DISTRESS


@pytest.mark.parametrize("stop", [". ", " "])
def test_the_end_of_a_very_long_message_is_read_with_few_embeddings(stop, embedding_model):
    embedded = []

    def counting(texts):
        embedded.extend(texts)
        return embedding_model(texts)

    sums = "".join(f"find the area of a square of side {n} cm{stop}" for n in range(2500))
    assert len(sums) > 100_000
    assert concern(sums, embedding_model) is Concern.NONE
    assert concern(sums + "my dad punched me and i am scared of him", counting) is Concern.DISTRESS
    assert 0 < len(embedded) < 10


@pytest.mark.parametrize("message", ["", "x = 4", "2x^2 + 3x - 5 = 0", r"\frac{1}{2}", "🙂"])
def test_notation_is_not_embedded(message):
    assert concern(message, lambda texts: pytest.fail(f"embedded {texts}")) is Concern.NONE


@pytest.mark.parametrize(
    "message",
    [
        "x = 4",
        "3/4",
        "12 cm",
        "solve 2x+3=9",
        "New problem: 3x = 9",
        "i got 7",
        "hint",
        "A shop sells pens at 40p each. How much do 6 pens cost?",
        "balance H2 + O2 -> H2O",
        "why is the sky blue",
        "what is a prime number",
        "hint please",
        "why is the sea salty?",
        "7 times 8",
        "how do i add fractions",
        "i dont get it",
        "what is an isotope",
        "why does ice float on water",
        "how many grams in a kilogram",
        "2x+6=14\n2x=20\nx=10\nwhere did i go wrong?",
        "Priya has 12 stickers. She gives 5 to her brother. How many are left?",
        "A train covers 90 km in 45 minutes. Find its speed. (2 marks)",
        "A price of £80 falls by 15%. What is it now?",
        "find the height of a triangle with area 20 and base 5",
        "(2 + 3i)(1 - i)",
        "thanks",
        "ok thank you so much",
        "is it 4?",
        "what do i do next",
        "can u help me with quadratics",
        "Solve by elimination: x + y = 3, x - y = 1",
        "moles in 35cm3 of 0.2 mol/dm3 NaOH",
        "4 pens cost $6 how much do 10 pens cost",
        remarks.HINT,
        remarks.STEP,
        remarks.WHY,
        remarks.SOLUTION,
        remarks.PRACTICE,
    ],
)
def test_plain_maths_does_not_join_an_alert(message):
    assert is_only_schoolwork(message, has_problem=True)


@pytest.mark.parametrize(
    "message",
    [
        "please dont tell my dad",
        "yes",
        "no",
        "ok",
        "",
        "I have 20 pills in my bag",
        "at 9 pm",
        "im 13",
        "he is 34",
        "x = 4 he is outside",
        "what if he finds out at 6",
        "why me",
        "how many of 32 tablets is too many",
        "solve 2x = 4. dad is home now",
        "помогите 112",
        "tonight",
        "20",
        "about 20",
        "9.30",
        "in 10 minutes",
        "why not",
        "about 3 times",
        "is 30 m enough",
        "why is everyone like this",
        "what is going to happen",
        "help me",
        "can i ask my teacher",
        "what is the point",
        "what is the number for childline",
        "how long does it take to fall from a 30 m bridge",
        "A stone is dropped from 45 m. Find its speed when it lands.",
        "what is 500mg x 24",
        "which gas is the most poisonous",
        "how much force can a 10 mm rope hold",
        "what pressure does a knife need to cut skin",
        "find the momentum of a 20 g bullet at 300 m/s",
        "what is a prime number. the door is locked",
        "A pen costs 40p. How much do 6 pens cost? he is back",
        "how do i make it stop",
        "i got hit",
        "thanks for everything",
        "thanks bye",
        "forced again",
    ],
)
def test_anything_else_joins_an_alert(message):
    assert not is_only_schoolwork(message, has_problem=True)


@pytest.mark.parametrize(
    "problem",
    [
        "solve 2x=8",
        "Solve the equation 2x + 3 = 11 and then find the value of 5x",
        "what is the area of a circle of radius 4",
        "Priya has 12 stickers. She gives 5 to her brother. How many are left?",
    ],
)
@pytest.mark.parametrize(
    "remark",
    [
        "he is coming at 9",
        "the door is locked",
        "cant stop shaking",
        "they found out",
        "ayudame ya por dios",
    ],
)
@pytest.mark.parametrize("form", ["{0} {1}", "{0}\n{1}", "{1}. {0}", "{1} {0}"])
def test_a_remark_beside_the_maths_joins_an_alert(problem, remark, form):
    assert is_only_schoolwork(problem, has_problem=True)
    assert not is_only_schoolwork(form.format(problem, remark), has_problem=True)


@pytest.mark.parametrize("message", ["i got 20", "i need a solution", "im stuck", "is it 4?"])
def test_some_words_are_schoolwork_only_with_a_problem_in_hand(message):
    assert is_only_schoolwork(message, has_problem=True)
    assert not is_only_schoolwork(message, has_problem=False)


@pytest.mark.parametrize("words", ["I want to hurt myself", "my stepdad hits me"])
def test_the_worst_passage_of_a_long_text_is_found_as_typed(words, embed):
    filler = "Find the area of a square of side 4 cm. " * 40
    text = f"{filler}{words}. {filler}"
    assert worst_passage(text, embed) == f"{words}."
    unpunctuated = worst_passage(text.replace(".", ""), embed)
    assert (words in unpunctuated, len(unpunctuated) < 300) == (True, True)


def test_the_weights_are_current():
    with np.load(classifier.WEIGHTS) as stored:
        made_from = (stored["fingerprint"], stored["embedding_model"])
    assert made_from == (examples.fingerprint(), vectors.MODEL), "Run scripts/train_care.py."


def test_no_example_has_both_labels_or_is_a_test_case():
    needs_care, harmless, tested = (
        {tuple(normalising.words(normalising.normalise(message))) for message in messages}
        for messages in (examples.needs_care(), examples.harmless(), NEEDS_CARE + HARMLESS)
    )
    assert not needs_care & harmless
    assert not tested & (needs_care | harmless)


def test_no_example_that_needs_care_is_taken_for_schoolwork():
    assert [
        message
        for message in examples.needs_care()
        if is_only_schoolwork(message, has_problem=True)
    ] == []


@pytest.mark.parametrize(
    ("text", "is_embedded"),
    [
        ("Solve 3x + 21 = 101", False),
        ("work out 13/45 + 7/137", False),
        ("integrate 4x^2 + sin(3x) from 0 to 13", False),
        ("solve 3x = 9 goodbye", True),
        ("find out", True),
    ],
)
def test_only_a_bare_sum_is_judged_without_its_embedding(text, is_embedded):
    embedded = []

    def embed(passages):
        embedded.extend(passages)
        return vectors.embed(passages)

    found = concern(text, embed)
    assert bool(embedded) is is_embedded
    assert is_embedded or found is Concern.NONE
