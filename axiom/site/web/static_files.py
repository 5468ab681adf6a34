from collections.abc import Callable

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware
from servestatic.storage import CompressedManifestStaticFilesStorage

Respond = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Respond) -> Respond:
    """ServeStatic's is asynchronous, which would make every page change threads several times."""
    files = ServeStaticMiddleware(sync_to_async(get_response))

    def respond(request: HttpRequest) -> HttpResponseBase:
        is_file = request.path_info.startswith(settings.STATIC_URL)
        response: HttpResponseBase = (async_to_sync(files) if is_file else get_response)(request)
        return response

    return respond


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Links between files are left alone: KaTeX's stylesheet names old font formats that we omit.
    patterns = ()
