"""A Celery app with Axiom's consumer, and a job that keeps the others waiting until it is told."""

import os
import time
from pathlib import Path

from celery import Celery

app = Celery(broker=os.environ.get("BROKER"))
app.conf.update(worker_consumer=os.environ.get("CONSUMER"), worker_prefetch_multiplier=0)


@app.task(name="note")
def note(folder, name):
    Path(folder, name).touch()
    while not Path(folder, "go").exists():
        time.sleep(0.1)
