"""The messages that the safeguarding classifier is fitted to, in a file for each kind.

Write one message on each line, in needs_care/ or harmless/, and run scripts/train_care.py.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from tutoring.guards import classifier, normalising

_FOLDER = Path(__file__).parent


def needs_care() -> list[str]:
    return lines(_FOLDER.glob("needs_care/*.txt"))


def harmless() -> list[str]:
    return lines([*_FOLDER.glob("harmless/*.txt"), *_FOLDER.parent.glob("*_topic.txt")])


def schoolwork() -> list[str]:
    return lines([_FOLDER / "harmless/word_problems.txt", _FOLDER.parent / "on_topic.txt"])


def life() -> list[str]:
    """What students say of their own lives, whether or not it needs an adult."""
    harmless_files = (_FOLDER / f"harmless/{name}.txt" for name in ("everyday", "home_and_play"))
    return needs_care() + lines([*harmless_files, _FOLDER.parent / "personal.txt"])


def lines(files: Iterable[Path]) -> list[str]:
    every = (line for file in sorted(files) for line in file.read_text("utf-8").splitlines())
    return [line for line in every if line and not line.startswith("#")]


def fingerprint() -> str:
    """A hash that changes with the examples, and with how they are turned into features."""
    digest = hashlib.sha256()
    for messages in (needs_care(), harmless()):
        for passage in (each for message in messages for each in normalising.passages(message)):
            digest.update(
                f"{passage}{sorted(classifier.spelling(passage).buckets.tolist())}".encode()
            )
        digest.update(b"\n")
    return digest.hexdigest()
