"""Fits a `Classifier` to labelled passages, for train_care.py and train_coach.py."""

import os
from collections.abc import Sequence
from pathlib import Path

import django
import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.svm import LinearSVC

from tutoring.guards import classifier
from tutoring.guards.classifier import Classifier, Floats

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "axiom.site.settings")
django.setup()

from knowledge.search import vectors  # noqa: E402 (it needs the settings)

# The embedding generalises better than the spelling does, so it is given more say.
MEANING_SCALE = 3.5
COST = 0.5


def embed(passages: list[str]) -> Floats:
    vectors.download()
    return np.stack(vectors.embed(passages))


def fit(
    passages: list[str],
    embeddings: Floats,
    labels: Sequence[int],
    centre_count: int,
    buckets: int = classifier.BUCKETS,
) -> Classifier:
    spellings = spelling_matrix(passages, buckets)
    clusters = KMeans(centre_count, init="random", max_iter=10, random_state=0).fit(embeddings)
    centres = classifier.unit(as_bytes(clusters.cluster_centers_).astype(np.float32))
    # Nyström's method: on these features, a linear model stands in for a kernel machine.
    values, directions = np.linalg.eigh(classifier.nearness(centres, centres))
    whitening = MEANING_SCALE * directions / np.sqrt(np.maximum(values, 1e-3))
    meanings = sparse.csr_matrix(classifier.nearness(embeddings, centres) @ whitening)

    both = linear_weights(sparse.hstack([meanings, spellings], format="csr"), labels)
    return Classifier(
        spelling_alone=linear_weights(spellings, labels),
        spelling_with_meaning=both[centre_count:],
        centres=centres,
        centre_weights=whitening @ both[:centre_count],
    )


def spelling_matrix(passages: list[str], width: int) -> sparse.csr_matrix:
    rows = [classifier.spelling(passage) for passage in passages]
    values = np.concatenate([row.values for row in rows])
    buckets = np.concatenate([row.buckets for row in rows]) % width
    starts = np.cumsum([0, *(len(row.buckets) for row in rows)])
    matrix = sparse.csr_matrix((values, buckets, starts), (len(rows), width))
    matrix.sum_duplicates()
    return matrix


def linear_weights(features: sparse.csr_matrix, labels: Sequence[int]) -> Floats:
    model = LinearSVC(C=COST, class_weight="balanced", tol=0.01, random_state=0)
    model.fit(features, labels)
    return np.asarray(np.vstack([model.coef_.T, model.intercept_]).squeeze(), np.float32)


def as_bytes(centres: Floats) -> np.typing.NDArray[np.int8]:
    """Only a centre's direction matters, and a byte for each dimension keeps that."""
    return np.round(127 * centres / np.abs(centres).max(axis=1, keepdims=True)).astype(np.int8)


def save(model: Classifier, path: Path, fingerprint: str) -> None:
    np.savez_compressed(
        path,
        spelling_alone=model.spelling_alone.astype(np.float16),
        spelling_with_meaning=model.spelling_with_meaning.astype(np.float16),
        centres=as_bytes(model.centres),
        centre_weights=model.centre_weights,
        embedding_model=vectors.MODEL,
        fingerprint=fingerprint,
    )
