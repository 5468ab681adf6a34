"""Deep Linking 2.0: a teacher chooses what a link in the LMS opens."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.db.models import Count

from axiom.lms.claims import DEEP_LINKING, LTI, DeepLinking
from axiom.lms.lti import keys
from axiom.lms.models import CourseLink


@dataclass(frozen=True)
class Choice:
    title: str
    problems: int | None
    token: str  # the whole response, which the teacher's browser posts to the LMS


def choices(link: CourseLink, deployment_id: str, request: DeepLinking) -> list[Choice]:
    platform = link.platform

    def response(title: str, **details: Any) -> str:
        item = {"type": "ltiResourceLink", "title": title, "url": platform.tool_url("launch")}
        claims = {
            "iss": platform.client_id,
            "aud": platform.issuer,
            "nonce": uuid4().hex,
            LTI + "version": "1.3.0",
            LTI + "message_type": "LtiDeepLinkingResponse",
            LTI + "deployment_id": deployment_id,
            DEEP_LINKING + "content_items": [item | details],
        }
        if request.data is not None:
            claims[DEEP_LINKING + "data"] = request.data
        return keys.sign(claims)

    found = [Choice("The tutor", None, response(f"Axiom: {link.course}"))]
    for each in link.course.problem_sets.annotate(size=Count("problems")).order_by("-created_at"):
        column = {"label": each.title, "scoreMaximum": each.size or 1, "resourceId": str(each.pk)}
        token = response(each.title, custom={"problem_set": str(each.pk)}, lineItem=column)
        found.append(Choice(each.title, each.size, token))
    return found
