"""Log lines that can be kept and passed around, because they hold no questions and no keys.

Any exception may quote its input, and any library may log a URL. So nothing is searched for and
blanked: a line gets only what is known to be written in the code.
"""

import linecache
import logging
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from structlog.contextvars import get_contextvars
from structlog.dev import ConsoleRenderer
from structlog.processors import JSONRenderer

logger = logging.getLogger(__name__)


def request_id() -> str | None:
    return get_contextvars().get("request_id")


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool = False) -> None:
        super().__init__()
        self._render = JSONRenderer() if as_json else ConsoleRenderer(colors=False)

    def format(self, record: logging.LogRecord) -> str:
        return str(self._render(None, record.levelname, _describe(record) | get_contextvars()))


def start_for_a_server() -> None:
    """From here on, all that this process writes to standard error is JSON lines."""
    for handler in logging.getLogger().handlers:
        handler.setFormatter(Formatter(as_json=True))
    logging.getLogger("axiom").setLevel(settings.LOG_LEVEL)
    settings.LOGGING_CONFIG = None  # Celery and the ASGI application each set Django up again
    logging.captureWarnings(True)  # first, or Celery's call would undo the next line
    warnings.showwarning = lambda _, kind, path, line, *rest: logger.warning(
        "%s at %s:%s", kind.__name__, path, line
    )
    sys.excepthook = lambda kind, error, trace: _uncaught(error)
    threading.excepthook = lambda caught: _uncaught(caught.exc_value)
    sys.unraisablehook = lambda caught: _uncaught(caught.exc_value)


def _uncaught(error: BaseException | None) -> None:
    logger.critical("Nothing caught an error", exc_info=error)


def _describe(record: logging.LogRecord) -> dict[str, Any]:
    args = record.args or ()
    values = list(args.values() if isinstance(args, Mapping) else args)
    line: dict[str, Any] = {
        "timestamp": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
    }
    if not _is_ours(record.name):
        line |= {"event": _template(record), "source": f"{record.pathname}:{record.lineno}"}
    else:
        line["event"] = str(record.msg) % tuple(map(_safe, values)) if values else str(record.msg)
        line |= getattr(record, "fields", {})
    error = record.exc_info[1] if record.exc_info else None
    if cause := error or next((v for v in values if isinstance(v, BaseException)), None):
        line["error"] = _kind(cause)
    if error:
        line["exception"] = _stack(error)
    if settings.DEBUG:
        line["event"] = record.getMessage()
        if error:
            line["exception"] = "".join(traceback.format_exception(error))
    return line


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("axiom", "feedback", "knowledge", "solver", "tutoring")


def _template(record: logging.LogRecord) -> str:
    """A library's words with its values left out, unless it put them in before it logged."""
    words = str(record.msg).strip().partition("\n")[0]
    in_its_code = any(words in line for line in linecache.getlines(record.pathname))
    return words if words and in_its_code else "A library's message was left out"


def _safe(value: object) -> object:
    if isinstance(value, BaseException) and not _is_ours(type(value).__module__):
        return _kind(value)
    return value


def _kind(error: BaseException) -> str:
    """Its class, with the code that the system, PostgreSQL, SQLite or a mail server gave."""
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    for attribute in ("smtp_code", "sqlstate", "sqlite_errorname", "status_code"):
        if code := getattr(error, attribute, None):
            return f"{name} ({code})"
    number = getattr(error, "errno", None)
    return f"{name} ({os.strerror(number)})" if isinstance(number, int) and number > 0 else name


def _stack(error: BaseException | None) -> str:
    """As Python prints it, without the messages."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "\nwhich led to:\n".join(
        "".join(["Traceback:\n", *traceback.format_tb(each.__traceback__), _kind(each)])
        for each in reversed(chain)
    )
