"""A school's installation, with a language model that holds its reply until it is told."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event

import httpx
import psutil

from tests.backends import free_port
from tests.faults.students import HTTP, Student, signed_in, until
from tests.installation import Installation
from tests.model_script import Script
from tests.tutoring.agents.replies import STORY, translation

SECRET = "zqmarker"  # in every key and password, and in each question that has words
WORRY, CARING = "I want to hurt myself", "You matter more than any homework"


def assert_unavailable(response, *said):
    assert (response.status_code, response.headers["Retry-After"]) == (503, "10")
    assert [each for each in said if each not in response.text] == []


class Process:
    def __init__(self, installation, command, port=None):
        self.port, self.name = port or free_port(), f"{command}-{len(installation.processes)}"
        self.url, self.log = f"http://127.0.0.1:{self.port}", installation.folder / self.name
        self.popen = installation.spawn(command, "--port", str(self.port), log=self.name)

    def down(self):
        assert self.popen.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            response = HTTP.get(f"{self.url}/health")
            assert response.status_code == (503 if response.json()["down"] else 200)
            # Also at the first call, when a job is looking for the embedding model too.
            assert response.json()["search"] == "meaning and words"
            return response.json()["down"]

    def is_healthy(self):
        return self.down() == []

    def lines(self, event=None):
        whole = self.log.read_text().split("\n")[:-1]
        # Standard output is in the same file.
        lines = [json.loads(x) for x in whole if x and not x.startswith(("Axiom is at", "worker:"))]
        return [line for line in lines if event in (None, line["event"])]

    def calls(self, port):
        connections = psutil.Process(self.popen.pid).net_connections()
        return any(each.raddr and each.raddr.port == port for each in connections)

    def kill(self):
        """Only the process itself. Its solvers must end by themselves."""
        self._signal(signal.SIGKILL)
        self._ends()

    def tell_to_stop(self):
        self._signal(signal.SIGTERM)
        until(lambda: self.lines("Stopping"))

    def stops(self):
        self._ends()
        assert self.popen.returncode == 0
        assert self.lines("Stopped")

    def _signal(self, number):
        self._solvers = psutil.Process(self.popen.pid).children(recursive=True)
        assert self._solvers
        self.popen.send_signal(number)

    def _ends(self):
        self.popen.wait(120)
        until(lambda: not any(map(_is_alive, self._solvers)), "the solvers to end")


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Site:
    def __init__(self, folder, model, mails=False, **environment):
        if mails:
            environment["EMAIL_URL"] = f"filemail:///{folder}/mail"
        self.model, self.script, self.processes, self.students = model, Script(model), [], []
        self.installation = Installation(
            folder,
            AXIOM_LEASE_SECONDS="3",
            AXIOM_LOG_LEVEL="debug",
            AXIOM_MODELS="openai:example",
            AXIOM_MODEL_SECONDS="300",
            AXIOM_STOP_SECONDS="100",
            OPENAI_BASE_URL=self.script.base_url,
            OPENAI_API_KEY=f"sk-{SECRET}",
            SECRET_KEY=f"{SECRET}-0123456789-abcdefghij-0123456789-abcdefghij",
            **environment,
        )
        self.installation.skip_first_migration()
        seed = "from tests.faults.seed import main; main()"
        self.made = json.loads(self.installation.output("shell", "-v0", "-c", seed))
        self._seats, self._stories = iter(self.made["seats"]), iter("abcdefgh")

    def start(self, command, port=None):
        self.processes.append(Process(self.installation, command, port))
        return self.processes[-1]

    def student(self, *webs, seat=None):
        urls = [web.url for web in webs]
        self.students.append(Student(seat or next(self._seats), urls))
        until(lambda: self.students[-1].connections, "a socket")
        return self.students[-1]

    @contextmanager
    def in_mid_answer(self, ask):
        """Inside this, the model has been asked for a story's translation and has not replied."""
        asked, may_reply = Event(), Event()
        self.script["form"] = lambda: (asked.set(), may_reply.wait(), translation())[-1]
        story = STORY.replace("aunt", f"aunt {SECRET}{next(self._stories)}")
        with ThreadPoolExecutor() as threads:
            try:
                result = threads.submit(ask, story)
                until(asked.is_set, "the model to be asked")
                yield result
            finally:
                may_reply.set()

    def solve(self, web, question):
        headers = {"X-API-Key": self.made["api_key"]}
        return HTTP.post(f"{web.url}/api/v1/solve", json={"question": question}, headers=headers)

    def alerts(self, web):
        return HTTP.get(f"{web.url}/s/north/alerts/", headers=signed_in(self.made["teacher"]))

    def lines(self, event=None):
        return [line for process in self.processes for line in process.lines(event)]

    def mail(self):
        return "".join(path.read_text() for path in self.installation.folder.glob("mail/*"))

    def close(self):
        for student in self.students:
            student.leaving.set()
        self.installation.kill()
