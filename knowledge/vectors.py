"""The embedding model, and the column that holds its vectors on either database."""

from functools import cache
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

_loading, _registering = Lock(), Lock()


class ModelUnavailable(RuntimeError):
    pass


def embed(texts: list[str]) -> list[Vector]:
    """Unit vectors, if the model is on this machine."""
    with _loading:
        model = _model()
    # One at a time is fastest on a CPU, as nothing is padded.
    return [vector.astype(np.float32) for vector in model.embed(texts, batch_size=1)]


def download() -> None:
    """Fetch the model if it is missing. A student should never wait for this."""
    if not is_available():
        _load(lazy_load=True)


def is_available() -> bool:
    """Whether the model is on this machine, without loading or downloading it."""
    try:
        _find_model()
    except ModelUnavailable:
        return False
    return True


@cache
def _find_model() -> None:
    _load(local_files_only=True, lazy_load=True)


@cache
def _model() -> "TextEmbedding":
    return _load(local_files_only=True)


def _load(**options: Any) -> "TextEmbedding":
    with _registering:  # a second thread's registration would be refused
        embedder = _embedder()
    try:
        # One thread: idle ONNX threads spin, which costs more than they save.
        return embedder(MODEL, cache_dir=str(settings.MODEL_DIR), threads=1, **options)
    except ValueError as error:
        raise ModelUnavailable(f"The embedding model {MODEL} could not be loaded.") from error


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
