"""Deep Linking 2.0: a teacher chooses what a link in the LMS opens.

Canvas refuses a reply that was signed over five minutes ago. So the page of choices carries a
ticket with what the platform asked, and the reply is signed when the teacher has chosen.
"""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.core import signing

from axiom.lms.claims import DEEP_LINKING, LTI, DeepLinking
from axiom.lms.errors import Refused
from axiom.lms.lti import keys
from axiom.lms.models import CourseLink, Platform
from tutoring.assignments import marks
from tutoring.chat.models import ProblemSet

_TICKET_LIFE = timedelta(days=1)


def problem_sets(link: CourseLink) -> dict[ProblemSet, int]:
    """The newest first, each with its number of questions."""
    sets = link.course.problem_sets.filter(is_draft=False).order_by("-created_at")
    sizes = marks.sizes(sets)
    return {each: sizes[each.pk].questions for each in sets}


def ticket(link: CourseLink, deployment_id: str, asked: DeepLinking, user_id: int) -> str:
    contents = [link.pk, deployment_id, asked.model_dump()]
    return signing.dumps(contents, salt=_salt(link.platform, user_id))


def reply(platform: Platform, ticket: str, user_id: int | None, set_id: str) -> tuple[str, str]:
    """The URL to which the browser posts, and the token. With no `set_id` it opens the tutor."""
    try:
        link_id, deployment_id, settings = signing.loads(
            ticket, salt=_salt(platform, user_id), max_age=_TICKET_LIFE
        )
        link = platform.links.get(pk=link_id)
    except (signing.BadSignature, CourseLink.DoesNotExist):
        raise Refused(f"This page is too old. Add the link in {platform} again.") from None
    asked = DeepLinking.model_validate(settings)
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": uuid4().hex,
        LTI + "version": "1.3.0",
        LTI + "message_type": "LtiDeepLinkingResponse",
        LTI + "deployment_id": deployment_id,
        DEEP_LINKING + "content_items": [_item(link, set_id)],
    }
    if asked.data is not None:
        claims[DEEP_LINKING + "data"] = asked.data
    return asked.deep_link_return_url, keys.sign(claims)


def _salt(platform: Platform, user_id: int | None) -> str:
    return f"lms.choice:{platform.pk}:{user_id}"


def _item(link: CourseLink, set_id: str) -> dict[str, Any]:
    item = {"type": "ltiResourceLink", "url": link.platform.tool_url("launch")}
    if not set_id:
        return item | {"title": f"Axiom: {link.course}"}
    sets = problem_sets(link)
    if not (chosen := next((each for each in sets if str(each.pk) == set_id), None)):
        raise Refused(f"That problem set was deleted. Add the link in {link.platform} again.")
    size = sets[chosen] or 1
    return item | {
        "title": chosen.title,
        "custom": {"problem_set": set_id},
        "lineItem": {"label": chosen.title, "scoreMaximum": size, "resourceId": set_id},
    }
