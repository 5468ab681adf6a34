"""The embedding model, and the column that holds its vectors on either database."""

import hashlib
import logging
import math
import time
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from django.conf import settings
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from numpy.typing import NDArray
from pgvector import Vector as PgVector

if TYPE_CHECKING:
    from fastembed import TextEmbedding

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
Vector = NDArray[np.float32]

_RETRY_SECONDS = 60
_BATCH = 16

logger = logging.getLogger(__name__)
_loading, _registering = Lock(), Lock()
_failed_at: dict[Path, float] = {}


class ModelUnavailable(RuntimeError):
    def __init__(self) -> None:
        super().__init__(
            f"The embedding model {MODEL} is missing or damaged, so the distress check is reduced."
        )


def embed(texts: list[str]) -> list[Vector]:
    """Unit vectors, if the model is on this machine."""
    # One at a time, so that a text always has the same vector.
    model = _model()
    return [vector.astype(np.float32) for text in texts for vector in model.embed(text)]


def embed_in_bulk(texts: list[str]) -> list[Vector]:
    """For storing: much quicker, but the model's rounding then depends on a text's batch."""
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]))  # so that little is padded
    made = _model().embed([texts[at] for at in order], batch_size=_BATCH)
    found = dict(zip(order, made, strict=True))
    return [found[at].astype(np.float32) for at in range(len(texts))]


def download() -> None:
    """Fetch the model if it is missing. A student should never wait for this."""
    try:
        with _loading:
            _loaded(Path(settings.MODEL_DIR))
    except ModelUnavailable:
        _load(Path(settings.MODEL_DIR), lazy_load=True)
    _failed_at.clear()
    _model()


def is_available() -> bool:
    """Whether the model is on this machine, and works. Nothing is downloaded."""
    try:
        _model()
    except ModelUnavailable:
        return False
    return True


def _model() -> "TextEmbedding":
    """A failure is remembered for a while, or every message would wait for another try."""
    folder = Path(settings.MODEL_DIR)
    with _loading:
        if time.monotonic() - _failed_at.get(folder, -math.inf) < _RETRY_SECONDS:
            raise ModelUnavailable
        try:
            return _loaded(folder)
        except ModelUnavailable as error:
            _failed_at[folder] = time.monotonic()
            logger.error("%s If it is damaged, delete %s to have it fetched again.", error, folder)
            raise


@cache
def _loaded(folder: Path) -> "TextEmbedding":
    # A file with damaged weights would still load. Hugging Face names a large one by its SHA-256.
    for blob in folder.glob(f"models--{MODEL.replace('/', '--')}/blobs/{'[0-9a-f]' * 64}"):
        if _digest(blob) != blob.name:
            raise ModelUnavailable
    return _load(folder, local_files_only=True)


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ModelUnavailable from error


def _load(folder: Path, **options: Any) -> "TextEmbedding":
    with _registering:  # a second thread's registration would be refused
        embedder = _embedder()
    try:
        # One thread: idle ONNX threads spin, which costs more than they save.
        return embedder(MODEL, cache_dir=str(folder), threads=1, **options)
    except Exception as error:  # ONNX Runtime's and the tokenizer's errors share no other base.
        raise ModelUnavailable from error


@cache
def _embedder() -> type["TextEmbedding"]:
    # Imported late, because most commands never need ONNX.
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    TextEmbedding.add_custom_model(
        MODEL,
        pooling=PoolingType.MEAN,
        normalization=True,
        sources=ModelSource(hf=MODEL),
        dim=DIMENSIONS,
        model_file="onnx/model_quantized.onnx",
    )
    return TextEmbedding


class VectorField(models.Field[Vector, Vector]):
    """pgvector's type on PostgreSQL. On SQLite a blob, 100 times faster to scan than text."""

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return f"vector({DIMENSIONS})" if connection.vendor == "postgresql" else "blob"

    def get_db_prep_value(
        self, value: Vector | None, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> str | bytes | None:
        if value is None:
            return None
        return PgVector(value).to_text() if connection.vendor == "postgresql" else value.tobytes()

    def from_db_value(
        self, value: Any, expression: Any, connection: BaseDatabaseWrapper
    ) -> Vector | None:
        if value is None:
            return None
        if connection.vendor == "postgresql":
            return PgVector.from_text(value).to_numpy()
        return np.frombuffer(value, np.float32)
