import os
import subprocess
import sys

import pytest
from celery import Celery
from django.conf import settings
from redis import Redis

from tests import backends
from tests.faults.students import until


@pytest.mark.servers
def test_a_worker_with_jobs_waiting_outlives_redis(tmp_path):
    redis, log = backends.Redis(tmp_path), tmp_path / "log"
    redis.start()

    def send(name):
        with Celery(broker=redis.url, set_as_current=False) as app:
            app.send_task("note", [str(tmp_path), name])

    command = [sys.executable, "-m", "celery", "-A", "tests.faults.busy_worker", "worker"]
    command += ["--pool=threads", "--concurrency=1", "--without-gossip", "--without-mingle"]
    environment = os.environ | {"BROKER": redis.url, "CONSUMER": settings.CELERY_WORKER_CONSUMER}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    with log.open("w") as file:
        worker = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
    try:
        for name in ("running", "waiting"):
            send(name)
        until((tmp_path / "running").exists)
        until(lambda: Redis.from_url(redis.url).hlen("unacked") == 1, "a job to wait")
        redis.stop()
        until(lambda: "Cannot connect" in log.read_text() or "Unrecoverable" in log.read_text())
        assert "Unrecoverable" not in log.read_text()
        redis.start()
        (tmp_path / "go").touch()
        send("later")
        until((tmp_path / "later").exists, "a job after the restart", seconds=60)
    finally:
        worker.kill()
        worker.wait()
        redis.stop()
