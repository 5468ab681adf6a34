import pytest

from solver.stories.grammar.clauses import parse
from solver.stories.grammar.lexicon import is_number, split

TERMS = {"speed", "mass", "force", "momentum"}


def read(text):
    words = split(text, ["m", "s", "kg", "m/s", "N"])
    return words, parse(words, [range(p, p + 1) for p, word in enumerate(words) if word in TERMS])


def owners(text):
    words, story = read(text)
    places = [place for place, word in enumerate(words) if is_number(word)]
    return [" and ".join(sorted(thing.name for thing in story.owners(p))) for p in places]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A dog runs 100 m. A cat runs for 20 s.", ["the dog", "the cat"]),
        ("a dog runs 100 m a cat runs for 20 s", ["the dog", "the cat"]),
        ("A 2000 kg truck is passed by a car moving at 30 m/s.", ["the truck", "the car"]),
        ("A 60 kg man pushes a cart 5 m.", ["the man", "the cart"]),
        ("A force of 20 N acts on a zorb. Its mass is 4 kg.", ["the zorb", "the zorb"]),
        ("A girl throws a ball of mass 2 kg. Her speed is 3 m/s.", ["the ball", "the girl"]),
        ("The red car goes 5 m. The blue car takes 2 s.", ["the red car", "the blue car"]),
        ("Car A goes 5 m. Car B's speed is 2 m/s.", ["car A", "car B"]),
        ("A table costs £200. Chairs are increased by 15%.", ["the table", "the chair"]),
        ("A dog and a cat run 10 m.", ["the cat and the dog"]),
        ("mass 5 kg speed 2 m/s", ["", ""]),
    ],
)
def test_each_number_has_its_owner(text, expected):
    assert owners(text) == expected


def test_another_car_is_not_the_first():
    _, story = read("A car goes 5 m. Another car takes 2 s.")
    first, second = story.things
    assert not story.related(first, second)


def test_things_are_related_by_a_clause_and_not_by_a_place():
    _, story = read("A man pushes a box on the floor. A cat sits on the floor.")
    man, box, _, cat = story.things
    assert (story.related(man, box), story.related(man, cat)) == (True, False)


def test_a_word_of_time_starts_another_moment():
    words, story = read("A car goes 5 m and then it goes for 2 s.")
    assert [story.clause(words.index(word)).moment for word in ("5 m", "2 s")] == [0, 1]


def test_words_that_could_matter_are_left_to_the_subject():
    words, story = read("Each broken cart does not move before it falls.")
    unread = [words[place] for place in sorted(story.unread)]
    assert unread == ["Each", "broken", "not", "before", "falls"]


def test_a_pronoun_with_two_subjects_before_it_is_unclear():
    words, story = read("A car goes 5 m. A van goes 8 m. It takes 2 s.")
    assert story.unclear == {words.index("It")}
