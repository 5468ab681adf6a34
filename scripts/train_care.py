"""Fits the safeguarding classifier to tutoring/guards/examples, and writes its weights.

Usage: python scripts/train_care.py
"""

import fitting

from tutoring.guards import classifier, examples, normalising

CENTRES = 1500


def main() -> None:
    # Every part of a harmless message is harmless, but a disclosure may have harmless parts.
    worrying = [normalising.passages(message)[0] for message in examples.needs_care()]
    parts = (each for message in examples.harmless() for each in normalising.passages(message))
    calm = list(dict.fromkeys(parts))
    labels = [1] * len(worrying) + [0] * len(calm)
    model = fitting.fit(worrying + calm, fitting.embed(worrying + calm), labels, CENTRES)
    fitting.save(model, classifier.WEIGHTS, examples.fingerprint())


if __name__ == "__main__":
    main()
