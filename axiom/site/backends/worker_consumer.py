"""Keeps a worker alive when Redis goes away while jobs are waiting for a thread."""

from typing import Any

from celery.worker.consumer import Consumer


class ReconnectingConsumer(Consumer):
    connection_errors: Any
    task_consumer: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Kombu raises this when a waiting job starts and is acknowledged on the old connection.
        self.connection_errors += (AttributeError,)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        # Celery 5.7 would try to hand the waiting jobs back over the connection that it has just
        # dropped, and the error would end the worker. They are still in the pool, and run there.
        if self.task_consumer:
            self.task_consumer.channel.do_restore = False
        super().on_connection_error_after_connected(exc)
