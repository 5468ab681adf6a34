"""Students who do what their browser does when a server fails: connect again, and send again."""

import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from threading import Event, Thread
from uuid import uuid4

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

CSRF = "c" * 32  # any token will do, if the cookie and the header agree
HTTP = httpx.Client(trust_env=False, timeout=120, headers={"Connection": "close"})


def signed_in(session):
    return {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}


def until(condition, what="", seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what or condition}"
        time.sleep(0.1)
    return result


class Student:
    """Listens at the first of `sites` that works, and asks at the last."""

    def __init__(self, seat, sites):
        (self.path, session), self.sites = seat, sites
        self.headers, self.leaving = signed_in(session), Event()
        self.accepted, self.seqs, self.replies, self.connections = [], [], defaultdict(list), 0
        self.notices = []
        Thread(target=self._listen, daemon=True).start()

    def post(self, site, text, client_id):
        form = {"text": text, "client_id": client_id}
        headers = self.headers | {"HX-Request": "true"}
        return HTTP.post(f"{site}{self.path}ask/", data=form, headers=headers)

    def ask(self, text):
        client_id = str(uuid4())

        def is_accepted():
            for site in reversed(self.sites):
                with suppress(httpx.TransportError):
                    if (response := self.post(site, text, client_id)).status_code == 202:
                        self.accepted.append(response.headers["X-Request-ID"])
                        return True
            return self.leaving.is_set()

        until(is_accepted, f"{text!r} to be accepted")
        return self

    def has_every_reply(self):
        return len(self.replies) == len(self.accepted)

    def last_reply(self):
        until(self.has_every_reply, "a reply")
        return [*self.replies.values()][-1][-1]

    def _listen(self):
        while not self.leaving.is_set():
            for site in self.sites:
                with suppress(OSError, WebSocketException):
                    self._hear(site)
                    break
            time.sleep(0.5)

    def _hear(self, site):
        address = f"{site.replace('http', 'ws', 1)}{self.path}socket/"
        with connect(
            address, origin=site, additional_headers=self.headers, proxy=None, ping_interval=None
        ) as socket:
            self.connections += 1
            socket.send(json.dumps({"after": max(self.seqs, default=0)}))
            for frame in socket:
                if 'id="outage"' in frame:
                    self.notices.append(frame)
                    continue
                self.seqs += map(int, re.findall(r'data-seq="(\d+)"', frame))
                if reply := re.search(r'<div id="reply-([^"]+)" hx-swap-oob', frame):
                    self.replies[reply[1]].append(frame)


class Classroom:
    """Each student asks a solver's question a second, with up to three unanswered."""

    def __init__(self, students):
        self.students, self._over = students, Event()
        self._threads = [
            Thread(target=self._ask, args=each, daemon=True) for each in enumerate(students, 2)
        ]
        for thread in self._threads:
            thread.start()

    def _ask(self, factor, student):
        while not self._over.wait(1):
            if len(student.accepted) - len(student.replies) < 3:
                student.ask(f"Solve {factor}x = {factor * (918273645 + len(student.accepted))}")

    def catches_up(self):
        """Wait until each student has a reply to all that they have asked, and to one more."""
        goals = {student: len(student.accepted) + 1 for student in self.students}
        until(lambda: all(len(each.replies) >= goal for each, goal in goals.items()), "the class")

    def dismiss(self):
        self._over.set()
        for thread in self._threads:
            thread.join()
