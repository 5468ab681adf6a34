from django.contrib.auth.decorators import login_required
from django.core import signing
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from knowledge.bank.drawing import svg
from knowledge.bank.templatetags.graphs import SALT
from solver.answer import Graph
from solver.errors import NoAnswer

_KEPT_SECONDS = 24 * 3600


@login_required
@cache_control(private=True, max_age=_KEPT_SECONDS)
def graph(request: HttpRequest, signed: str) -> HttpResponse:
    """The address holds the graph, signed, and is given only to those who may see it."""
    try:
        drawn = Graph.model_validate(signing.Signer(salt=SALT).unsign_object(signed))
        key = f"graph-image:{signed.rpartition(':')[2]}"
        image = cache.get_or_set(key, lambda: svg(drawn), _KEPT_SECONDS)
    except (signing.BadSignature, NoAnswer):
        raise Http404 from None
    return HttpResponse(image, "image/svg+xml")
