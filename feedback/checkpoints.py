"""Where paused review graphs are kept. They hold only a card's id and a decision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import connection
from langgraph.checkpoint.base import BaseCheckpointSaver
from psycopg.rows import dict_row

from axiom.lib.postgresql import WatchedConnection


@contextmanager
def saver() -> Iterator[BaseCheckpointSaver[str]]:
    # Imported late, as only a held answer needs them.
    from langgraph.checkpoint.postgres import PostgresSaver
    from langgraph.checkpoint.sqlite import SqliteSaver

    if connection.vendor == "postgresql":
        options: dict[str, Any] = connection.get_connection_params()
        options |= {"cursor_factory": None, "context": None}
        with WatchedConnection.connect(**options, autocommit=True, row_factory=dict_row) as own:
            yield PostgresSaver(own)
    else:
        # A file of its own: the graph runs while Django holds the main file's write lock.
        with SqliteSaver.from_conn_string(str(settings.DATA_DIR / "reviews.sqlite3")) as sqlite:
            yield sqlite


def create_tables(**kwargs: Any) -> None:
    with saver() as checkpoints:
        checkpoints.setup()  # type: ignore[attr-defined]
