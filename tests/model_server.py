"""A local server that speaks the chat completions protocol, as OpenAI and Groq document it."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from axiom.llm.config import configured_models

USAGE = {"prompt_tokens": 30, "completion_tokens": 12, "total_tokens": 42}


@dataclass
class Says:
    text: str = ""
    finish: str | None = "stop"  # None: the connection ends in mid-reply
    status: int = 200
    code: str | None = None  # of an error, whose message is the text
    retry_after: str | None = None
    raw: bytes | None = None  # sent in place of a well-formed body
    hangs: bool = False  # after its text, if it has any


class ModelServer(ThreadingHTTPServer):
    """Gives `replies` in turn, or asks `respond` about each request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests, self.closing = [], [], threading.Event()
        self.respond = lambda request: self.replies.pop(0)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def listed(self, *entries):
        url = f"http://127.0.0.1:{self.server_port}"
        urls = {"GROQ_BASE_URL": url, "OLLAMA_BASE_URL": url, "OPENAI_BASE_URL": f"{url}/v1"}
        return configured_models(entries, urls)

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.groq = self.path == "/openai/v1/chat/completions"
        assert self.groq or self.path == "/v1/chat/completions"
        self.server.requests.append(request)
        says = self.server.respond(request)
        says = Says(says) if isinstance(says, str) else says
        if says.hangs and not says.text:
            self.server.closing.wait()
            return
        streams = request.get("stream") and says.status == 200
        self.send_response(says.status)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        if says.retry_after:
            self.send_header("Retry-After", says.retry_after)
        self.end_headers()
        if says.raw is not None:
            self.wfile.write(says.raw)
        elif streams:
            for frame in self._frames(request, says):
                self.wfile.write(f"data: {frame}\n\n".encode())
            if says.hangs:
                self.server.closing.wait()
        else:
            self.wfile.write(json.dumps(self._whole(request, says)).encode())

    def _whole(self, request, says):
        if says.status != 200:
            return {"error": {"message": says.text or "No.", "type": "error", "code": says.code}}
        message = {"role": "assistant", "content": says.text}
        choice = {"index": 0, "message": message, "finish_reason": says.finish}
        return _envelope(request, "chat.completion", [choice]) | {"usage": USAGE}

    def _frames(self, request, says):
        def chunk(delta, finish=None, **more):
            choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
            return json.dumps(_envelope(request, "chat.completion.chunk", choices) | more)

        yield chunk({"role": "assistant", "content": ""})
        for start in range(0, len(says.text), 8):
            yield chunk({"content": says.text[start : start + 8]})
        if not says.finish:
            return
        if self.groq:
            yield chunk({}, says.finish, x_groq={"id": "req_1", "usage": USAGE})
        else:
            yield chunk({}, says.finish)
            if request.get("stream_options", {}).get("include_usage"):
                yield chunk({}, choices=[], usage=USAGE)
        yield "[DONE]"

    def log_message(self, *args):
        pass


def _envelope(request, kind, choices):
    return {"id": "c1", "object": kind, "created": 0, "model": request["model"], "choices": choices}
