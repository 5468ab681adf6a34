"""Fits the safeguarding classifier to tutoring/guards/examples, and writes its weights.

Usage: python scripts/train_care.py
"""

import os

import django
import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.svm import LinearSVC

from tutoring.guards import classifier, examples, normalising
from tutoring.guards.classifier import Classifier, Floats
from tutoring.guards.similarity import Embed

CENTRES = 1500
# The embedding generalises better than the spelling does, so it is given more say.
MEANING_SCALE = 3.5
COST = 0.5


def fit(needs_care: list[str], harmless: list[str], embed: Embed) -> Classifier:
    # Every part of a harmless message is harmless, but a disclosure may have harmless parts.
    worrying = [normalising.passages(message)[0] for message in needs_care]
    calm = list(
        dict.fromkeys(each for message in harmless for each in normalising.passages(message))
    )
    labels = [1] * len(worrying) + [0] * len(calm)
    spellings = spelling_matrix(worrying + calm)
    embeddings = np.stack(embed(worrying + calm))

    clusters = KMeans(CENTRES, init="random", max_iter=10, random_state=0).fit(embeddings)
    centres = classifier.unit(as_bytes(clusters.cluster_centers_).astype(np.float32))
    # Nyström's method: on these features, a linear model stands in for a kernel machine.
    values, vectors = np.linalg.eigh(classifier.nearness(centres, centres))
    whitening = MEANING_SCALE * vectors / np.sqrt(np.maximum(values, 1e-3))
    meanings = sparse.csr_matrix(classifier.nearness(embeddings, centres) @ whitening)

    both = linear_weights(sparse.hstack([meanings, spellings], format="csr"), labels)
    return Classifier(
        spelling_alone=linear_weights(spellings, labels),
        spelling_with_meaning=both[CENTRES:],
        centres=centres,
        centre_weights=whitening @ both[:CENTRES],
    )


def spelling_matrix(passages: list[str]) -> sparse.csr_matrix:
    rows = [classifier.spelling(passage) for passage in passages]
    values = np.concatenate([row.values for row in rows])
    buckets = np.concatenate([row.buckets for row in rows])
    starts = np.cumsum([0, *(len(row.buckets) for row in rows)])
    matrix = sparse.csr_matrix((values, buckets, starts), (len(rows), classifier.BUCKETS))
    matrix.sum_duplicates()
    return matrix


def linear_weights(features: sparse.csr_matrix, labels: list[int]) -> Floats:
    model = LinearSVC(C=COST, class_weight="balanced", tol=0.01, random_state=0)
    model.fit(features, labels)
    return np.append(model.coef_[0], model.intercept_).astype(np.float32)


def as_bytes(centres: Floats) -> np.typing.NDArray[np.int8]:
    """Only a centre's direction matters, and a byte for each dimension keeps that."""
    return np.round(127 * centres / np.abs(centres).max(axis=1, keepdims=True)).astype(np.int8)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "axiom.site.settings")
    django.setup()
    from knowledge.search import vectors

    vectors.download()
    model = fit(examples.needs_care(), examples.harmless(), vectors.embed)
    np.savez_compressed(
        classifier.WEIGHTS,
        spelling_alone=model.spelling_alone.astype(np.float16),
        spelling_with_meaning=model.spelling_with_meaning.astype(np.float16),
        centres=as_bytes(model.centres),
        centre_weights=model.centre_weights,
        embedding_model=vectors.MODEL,
        fingerprint=examples.fingerprint(),
    )


if __name__ == "__main__":
    main()
