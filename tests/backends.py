"""A throwaway PostgreSQL and Redis on loopback. Run as a program, it gives them to a command.

It needs initdb, pg_ctl, psql and redis-server on the PATH, and pgvector installed.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgreSQL:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://axiom@127.0.0.1:{self.port}/axiom"
        self._as_owner(
            "initdb",
            "--username=postgres",
            "--auth=trust",
            "--no-sync",
            "--encoding=UTF8",
            "--locale=C",
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._as_owner("pg_ctl", "start", "--wait", "--log=postgres.log", f"--options={options}")

    def stop(self):
        """As in a crash: it recovers when it starts again."""
        self._as_owner("pg_ctl", "stop", "--mode=immediate", check=False)

    def create_database(self):
        # As an operator makes it.
        subprocess.run(
            [
                *("psql", "--quiet", "--set=ON_ERROR_STOP=1"),
                # In template1, so that every database the tests create has the extension.
                f"postgresql://postgres@127.0.0.1:{self.port}/template1",
                "--command=CREATE EXTENSION vector",
                f"--file={Path(__file__).parents[1] / 'deploy/postgresql.sql'}",
                "--command=ALTER ROLE axiom CREATEDB",
            ],
            env=os.environ
            | {"DATABASE_PASSWORD": "unused", "PGOPTIONS": "-c client_min_messages=error"},
            check=True,
        )

    def _as_owner(self, *command, check=True):
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if user:
            shutil.chown(self.folder, user)
        subprocess.run(
            [*command, f"--pgdata={self.folder / 'data'}"],
            user=user,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=check,
        )


class Redis:
    """It keeps nothing, so it starts again empty."""

    def __init__(self, folder, password=""):
        self.folder, self.port, self.password = folder, free_port(), password
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            ["redis-server", *options, "--requirepass", self.password],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
        )
        while self.process.poll() is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        raise RuntimeError("Redis did not start.")

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(redis_password=""):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgresql, redis = PostgreSQL(folder), Redis(folder, redis_password)
        for server in (postgresql, redis):
            server.start()
            stack.callback(server.stop)
        postgresql.create_database()
        yield postgresql, redis


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with running() as (postgresql, redis):
        urls = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
