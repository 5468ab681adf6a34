"""Axiom as an operator runs it: real processes, with data of their own."""

import hashlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import urlopen
from uuid import uuid4

import psycopg
from django.conf import settings

from tests.backends import Redis, free_port

ROOT = Path(__file__).parents[1]
AXIOM = [sys.executable, str(ROOT / "manage.py")]


class Installation:
    def __init__(self, folder, command=AXIOM, **environment):
        self.folder, self.command, self.processes = folder, command, []
        self.environment = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
        self.environment |= {"AXIOM_DATA_DIR": str(folder / "data"), "AXIOM_LEASE_SECONDS": "6"}
        self.environment |= environment
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, *arguments, stdin=b""):
        return subprocess.run(
            [*self.command, *arguments],
            input=stdin,
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            timeout=300,
        )

    def output(self, *arguments, stdin=b""):
        finished = self.run(*arguments, stdin=stdin)
        assert finished.returncode == 0, finished.stderr.decode()
        return finished.stdout.decode()

    def skip_first_migration(self):
        """For a test that is not about the first start. On PostgreSQL it does nothing."""
        if not self.environment["DATABASE_URL"]:
            (self.folder / "data").mkdir(mode=0o700)
            shutil.copy(migrated_sqlite(), self.folder / "data/axiom.sqlite3")

    def demo(self):
        return json.loads(self.output("demo", "--setup-only", "--empty", "--json"))

    def spawn(self, *arguments, log="log"):
        with (self.folder / log).open("ab") as file:
            process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def start(self, *arguments):
        """Start the server and, where there is one, the worker."""
        commands = [arguments or ("serve", "--port", str(self.port))]
        commands += [("worker",)] * bool(self.environment["DATABASE_URL"])
        self.processes = []
        for command in commands:
            self.spawn(*command)
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and all(p.poll() is None for p in self.processes):
            with suppress(URLError, ConnectionError), urlopen(f"{self.url}/health", timeout=30):
                return
            time.sleep(0.2)
        raise AssertionError(f"Axiom did not start:\n{self.log}")

    def kill(self):
        for process in self.processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()


def migrated_sqlite():
    """An empty database. Migrating is slow, so it is kept until a migration or library changes."""
    digest = hashlib.sha256((ROOT / "uv.lock").read_bytes())
    for app in settings.OWN_APPS:
        for path in sorted(ROOT.joinpath(*app.split("."), "migrations").glob("*.py")):
            digest.update(path.name.encode() + path.read_bytes())
    kept = ROOT / ".pytest_cache" / f"{digest.hexdigest()}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            Installation(Path(folder)).output("migrate")
            # Made aside and then moved, as another worker may be making it too.
            with closing(sqlite3.connect(Path(folder, "data/axiom.sqlite3"))) as made:
                made.execute("VACUUM INTO ?", [f"{folder}/whole"])
            Path(folder, "whole").replace(kept)
    return kept


@contextmanager
def own_backends(folder):
    """The environment for the mode that the tests run in, with new backends if it needs any."""
    if settings.EMBEDDED:
        yield {}
        return
    name = f"test_axiom_{uuid4().hex}"
    url = urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
    redis = Redis(folder)  # a whole server, as Redis's numbered databases share their broadcasts
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        redis.start()
        try:
            yield {"DATABASE_URL": url, "REDIS_URL": redis.url}
        finally:
            redis.stop()
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
