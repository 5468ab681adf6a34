from django.contrib.auth.decorators import login_required
from django.core import signing
from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from axiom.accounts.access import memberships
from axiom.accounts.scope import school_scope
from knowledge.bank.drawing import svg
from knowledge.bank.models import Picture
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
        image = caches["texts"].get_or_set(key, lambda: svg(drawn), _KEPT_SECONDS)
    except (signing.BadSignature, NoAnswer):
        raise Http404 from None
    return HttpResponse(image, "image/svg+xml")


@login_required
def picture(request: HttpRequest, name: str) -> HttpResponse:
    """Only from the person's own schools. Admin shows it too, whose addresses name no school."""
    for member in memberships(request.user):
        with school_scope(member.school_id):
            if found := Picture.objects.filter(name=name).first():
                headers = {"Cache-Control": f"private, max-age={_KEPT_SECONDS}"}
                return HttpResponse(bytes(found.content), "image/webp", headers=headers)
    raise Http404
