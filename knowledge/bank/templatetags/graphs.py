from django import template
from django.core.signing import Signer
from django.urls import reverse

from solver.answer import Graph

register = template.Library()

SALT = "knowledge.graph"


@register.filter
def graph_url(graph: Graph) -> str:
    fields = graph.but(description="").model_dump(mode="json", exclude_defaults=True)
    return reverse("knowledge:graph", args=[Signer(salt=SALT).sign_object(fields, compress=True)])
