"""What keeps an installation safe when its operator has not thought about it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers

Respond = Callable[[HttpRequest], HttpResponseBase]


def never_stored(get_response: Respond) -> Respond:
    """Students share computers, and schools have caching proxies. A view may say otherwise."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return respond
