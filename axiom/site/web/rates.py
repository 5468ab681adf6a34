"""How often one person may do each thing. A whole school shares an address, so it is by user."""

import math
import time
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils.deprecation import MiddlewareMixin


@dataclass(frozen=True)
class Rate:
    most: int
    things: str
    minutes: int = 1

    def __str__(self) -> str:
        period = "a minute" if self.minutes == 1 else f"in {self.minutes} minutes"
        return f"{self.most:,} {self.things} {period}"

    def wait(self, who: object) -> int:
        """Count one more. Past the rate, this is the number of seconds until counting restarts.

        DRF's and allauth's throttles rewrite a list of times on each call. A counter is atomic.
        """
        seconds = 60 * self.minutes
        period, elapsed = divmod(time.time(), seconds)
        key = f"rate:{self.things.replace(' ', '-')}:{who}:{period:.0f}"
        try:
            count = 1 if cache.add(key, 1, 2 * seconds) else cache.incr(key)
        except ValueError:  # the counter went between the two calls, as when Redis goes away
            return 0
        return math.ceil(seconds - elapsed) if count > self.most else 0


QUESTIONS = Rate(600, "messages", minutes=10)
PREVIEWS = Rate(300, "previews")
SEARCHES = Rate(120, "searches")
GRAPHS = Rate(300, "graphs")
UPLOADS = Rate(100, "uploads", minutes=10)
DOWNLOADS = Rate(20, "downloads of your data", minutes=60)
REQUESTS = Rate(3000, "requests")
SIGNED_OUT = Rate(6000, "sign-on requests")
_BY_VIEW = {
    "tutoring:ask": QUESTIONS,
    "tutoring:ask_anew": QUESTIONS,
    "tutoring:mend": QUESTIONS,
    "tutoring:skill_help": QUESTIONS,
    "practice:act": QUESTIONS,
    "practice:round": QUESTIONS,
    "assignments:go": QUESTIONS,
    "assignments:start": QUESTIONS,
    "practice:start": QUESTIONS,
    "tutoring:preview": PREVIEWS,
    "feedback:preview": PREVIEWS,
    "feedback:mend": PREVIEWS,
    "assignments:print": PREVIEWS,
    "assignments:upload_worksheet": UPLOADS,  # which may be pasted
    "documents:ask": SEARCHES,
    "knowledge:graph": GRAPHS,
    "privacy:download": DOWNLOADS,
}


class RateMiddleware(MiddlewareMixin):
    """The API counts by key, and allauth counts tries at signing in."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        name = request.resolver_match.view_name
        if request.path_info.startswith(("/api/v1/", "/health")):
            return None
        if request.user.is_authenticated:
            rate = UPLOADS if request.FILES else _BY_VIEW.get(name, REQUESTS)
            wait = rate.wait(request.user.pk)
        elif request.path_info.startswith(("/lti/", "/sign-on/")):  # these call other servers
            rate = SIGNED_OUT
            wait = rate.wait(get_adapter().get_client_ip(request))
        else:
            return None
        return _refusal(request, rate, wait) if wait else None


def _refusal(request: HttpRequest, rate: Rate, seconds: int) -> HttpResponse:
    minutes = math.ceil(seconds / 60)
    reason = (
        f"That is faster than I can keep up with: the limit is {rate}. "
        f"Please try again in {minutes} minute{pluralize(minutes)}."
    )
    status = HTTPStatus.TOO_MANY_REQUESTS
    if "HX-Request" in request.headers:
        response = render(request, "errors.html", {"errors": {"": [reason]}}, status=status)
        response["HX-Reswap"] = "innerHTML"
        if rate is QUESTIONS:  # a suggestion's button has no place of its own for a message
            response["HX-Retarget"] = "#ask-status"
    else:
        response = render(request, "429.html", {"reason": reason}, status=status)
    response["Retry-After"] = seconds
    return response
