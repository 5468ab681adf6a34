"""Fits the coach's classifier to tutoring/coach/examples, and writes its weights.

Usage: python scripts/train_coach.py
"""

import re
from pathlib import Path
from random import Random

import fitting

from tutoring.coach import classifier
from tutoring.coach.classifier import Kind
from tutoring.guards import examples as guards

CENTRES, BUCKETS = 700, 2**14
GUARDS = Path(guards.__file__).parents[1]
# Off topic to the scope guard, but the coach has a reply to these.
PLEASANTRY = re.compile("thank|hello|bye|morning", re.IGNORECASE)
BEFORE = ("ok", "um", "wait", "sorry", "miss", "so", "but", "please", "erm", "bro", "hey")
AFTER = ("please", "pls", "plz", "lol", "tho", "now", "then", "ngl", "man", "rn", "sir")
# With a word added, one of these may be another kind of message.
PLAIN = (Kind.GREETING, Kind.THANKS, Kind.YES, Kind.NO, Kind.PROBLEM, Kind.OTHER)


def labelled() -> dict[str, Kind]:
    """The coach's own examples come last, so their labels win."""
    chance = Random(0)
    others = guards.lines([GUARDS / "off_topic.txt", GUARDS / "personal.txt"])
    others = [each for each in others if not PLEASANTRY.search(each)]
    others += chance.sample(guards.needs_care(), 150)
    problems = [each for each in guards.schoolwork() if len(each.split()) > 9]
    found = dict.fromkeys(others, Kind.OTHER) | dict.fromkeys(problems, Kind.PROBLEM)
    own = classifier.examples()
    for message, kind in own.items():
        found |= dict.fromkeys(as_typed(message, kind, chance), kind)
    return {classifier.gist(message): kind for message, kind in (found | own).items()}


def as_typed(message: str, kind: Kind, chance: Random) -> list[str]:
    """The message with a slip of the thumb, and with a word that adds nothing."""
    places = [at for at in range(1, len(message) - 1) if message[at - 1 : at + 2].isalpha()]
    typed = []
    for at in places if " " not in message else chance.sample(places, len(places) > 2):
        typed.append(message[:at] + message[at + 1] + message[at] + message[at + 2 :])
    if kind not in PLAIN:
        padded = (f"{chance.choice(BEFORE)} {message}", f"{message} {chance.choice(AFTER)}")
        typed.append(chance.choice(padded))
    return typed


def main() -> None:
    kinds = labelled()
    labels = [classifier.KINDS.index(kind) for kind in kinds.values()]
    model = fitting.fit(list(kinds), fitting.embed(list(kinds)), labels, CENTRES, BUCKETS)
    fitting.save(model, classifier.WEIGHTS, classifier.fingerprint())


if __name__ == "__main__":
    main()
