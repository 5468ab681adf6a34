"""Requests on each side of the limits that the web server holds, to one that is running."""

from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from select import select

import psutil
from django.conf import settings

from axiom.site.web.bodies import MAX_ARRIVING_BYTES, MAX_UPLOAD_BYTES

MB = 1024**2
JSON, UPLOAD = "application/json", "multipart/form-data; boundary=b"


@contextmanager
def capped(server, spare=400 * MB):
    process = psutil.Process(server.processes[0].pid)
    before = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + spare, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_AS, before)


def post(port, kind, body=None, path="/api/v1/solve", **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST", path, body, {"Content-Type": kind} | headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def crowd(port):
    """The replies to one more unfinished upload than there is room for."""
    headers = {"Content-Type": UPLOAD, "Content-Length": MAX_UPLOAD_BYTES}
    with ExitStack() as stack:
        uploads = {}
        for _ in range(MAX_ARRIVING_BYTES // MAX_UPLOAD_BYTES + 1):
            upload = stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=60)))
            upload.request("POST", "/", bytes(MAX_UPLOAD_BYTES - 1), headers)
            uploads[upload.sock] = upload
        replies = [uploads[each].getresponse() for each in select(list(uploads), [], [], 60)[0]]
        return [(reply.status, reply.read().decode()) for reply in replies]


def refusals(port):
    """Each with no key, so that 401 is the reply to what got through."""
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return {
        "a body at the limit": (lambda: post(port, JSON, bytes(most)), 401, "key"),
        "a body past it": (lambda: post(port, JSON, bytes(most + 1)), 413, "2.5 MB"),
        "a chunked body": (lambda: post(port, JSON, [bytes(MB)] * 100), 413, "2.5 MB"),
        "an upload at the limit": (lambda: post(port, UPLOAD, bytes(MAX_UPLOAD_BYTES)), 401, "key"),
        "an upload that is only announced": (
            lambda: post(port, UPLOAD, **{"Content-Length": MAX_UPLOAD_BYTES + 1}),
            413,
            "64 MB",
        ),
        "long headers": (lambda: post(port, JSON, A="a" * 8000, B="b" * 8000), 401, "key"),
        "longer headers": (lambda: post(port, JSON, A="a" * 8200, B="b" * 8200), 400, ""),
    }
