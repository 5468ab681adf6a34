import json

from tests.model_server import Says
from tests.tutoring.agents.replies import SECOND_READING
from tutoring.agents.prompting import prompt

AGENTS = ["audit", "coach", "code", "form", "passages", "reasoning", "scope"]
AGENTS += ["rethink", "steps", "visualisation", "working"]


class Script(dict):
    """What the model says to each prompt: text, JSON, a list of those in turn, or a function."""

    def __init__(self, server):
        super().__init__(audit={"faults": [], "verdict": "PASS"}, scope={"subject": "not sure"})
        self.update(working=SECOND_READING, rethink=Says(status=400))
        self.heard, self.base_url = [], f"http://127.0.0.1:{server.server_port}/v1"
        server.respond = self._respond

    def _respond(self, request):
        system, *_, user = (message["content"] for message in request["messages"])
        if isinstance(user, list):
            return self["photo"]
        name = next(name for name in AGENTS if prompt(name) == system)
        self.heard.append((name, json.loads(user)))
        reply = self[name]
        if isinstance(reply, list):
            reply = reply.pop(0) if reply[1:] else reply[0]
        reply = reply() if callable(reply) else reply
        return json.dumps(reply) if isinstance(reply, dict) else reply

    def told(self, name):
        return [payload for heard, payload in self.heard if heard == name]
