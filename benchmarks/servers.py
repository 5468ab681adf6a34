"""Starts the processes of a checkout of Axiom, and reads what they use."""

import os
import socket
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psutil
import psycopg

_IDLE_SHARE = 0.08  # of a core


@dataclass(frozen=True)
class Checkout:
    path: Path = Path(__file__).parents[1]
    settings: Mapping[str, str] = field(default_factory=dict)  # over this process's environment

    def start(self, *command: str, **streams: Any) -> psutil.Popen:
        search_path = os.pathsep.join(map(str, [self.path, self.path / "benchmarks"]))
        environment = {**os.environ, **self.settings, "PYTHONPATH": search_path}
        environment.pop("DJANGO_SETTINGS_MODULE", None)  # Each checkout knows its own.
        manage = [sys.executable, str(self.path / "manage.py"), *command]
        return psutil.Popen(manage, env=environment, cwd=self.path, **streams)


@contextmanager
def with_own_data(path: Path) -> Iterator[Checkout]:
    """Another checkout, with a new database on the same servers, and Redis's database 1."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"AXIOM_DATA_DIR": folder}
        if not (ours := os.environ.get("DATABASE_URL")):
            yield Checkout(path, settings)
            return
        name = f"beside_{uuid4().hex}"
        for variable, database in {"DATABASE_URL": name, "REDIS_URL": 1}.items():
            settings[variable] = (
                urlsplit(os.environ[variable])._replace(path=f"/{database}").geturl()
            )
        with psycopg.connect(ours, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            try:
                yield Checkout(path, settings)
            finally:
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@dataclass
class Servers:
    sites: list[str]
    processes: list[psutil.Process]

    def cpu(self) -> list[float]:
        """Seconds for each process, with its solvers."""
        return [sum(sum(p.cpu_times()[:2]) for p in _family(each)) for each in self.processes]

    def settle(self) -> None:
        """Wait until solvers have loaded and banks are embedded, which no question should pay."""
        while True:
            before = sum(self.cpu())
            time.sleep(1)
            if sum(self.cpu()) - before < _IDLE_SHARE:
                return

    def memory(self) -> int:
        return sum(p.memory_info().rss for each in self.processes for p in _family(each))


def _family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


@contextmanager
def running(webs: int, workers: int, checkout: Checkout = Checkout()) -> Iterator[Servers]:
    ports = []
    for _ in range(webs):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            ports.append(probe.getsockname()[1])
    commands = [["serve", "--port", str(port)] for port in ports] + [["worker"]] * workers
    with tempfile.TemporaryFile() as log:
        started = [checkout.start(*each, stdout=log, stderr=log) for each in commands]
        servers = Servers([f"http://127.0.0.1:{port}" for port in ports], list(started))
        try:
            for site in servers.sites:
                while not _is_up(site):
                    if any(process.poll() is not None for process in started):
                        log.seek(0)
                        sys.exit(log.read().decode())
                    time.sleep(0.5)
            yield servers
        finally:
            for process in started:
                process.terminate()
            psutil.wait_procs(started)


def _is_up(site: str) -> bool:
    with suppress(httpx.HTTPError):
        return httpx.get(f"{site}/health", trust_env=False).is_success
    return False
