"""What a platform sends, in the shapes that LTI 1.3 and its services specify."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, RootModel, StringConstraints

from axiom.courses.models import Enrolment
from axiom.lms.models import URL_LENGTH

SPEC = "https://purl.imsglobal.org/spec/"
LTI = SPEC + "lti/claim/"
DEEP_LINKING = SPEC + "lti-dl/claim/"
SCORE_SCOPE = SPEC + "lti-ags/scope/score"
RESULT_SCOPE = SPEC + "lti-ags/scope/result.readonly"
ROSTER_SCOPE = SPEC + "lti-nrps/scope/contextmembership.readonly"
_COURSE_ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEACHING = {"Instructor", "TeachingAssistant", "ContentDeveloper", "Administrator"}

Id = Annotated[str, StringConstraints(min_length=1, max_length=255, pattern=r"^[^\x00]*$")]
Url = Annotated[str, StringConstraints(max_length=URL_LENGTH, pattern=r"^https?://[!-~]+$")]
# Canvas sends null for what its privacy level holds back.
Text = Annotated[str, BeforeValidator(lambda text: str(text or "").replace("\0", ""))]


class Person(BaseModel):
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""


def course_role(roles: list[str]) -> Enrolment.Role | None:
    """Only roles in the course count: a school's instructor may be a learner in this one."""
    names = {
        role.removeprefix(_COURSE_ROLES).lstrip("#/").partition("#")[0]
        for role in roles
        # The bare name is an older spelling, which Moodle's rosters use.
        if role.startswith(_COURSE_ROLES) or role.isalpha()
    }
    if names & _TEACHING:
        return Enrolment.Role.TEACHER
    return Enrolment.Role.STUDENT if "Learner" in names else None


class Context(BaseModel):
    id: Id
    title: Text = ""
    label: Text = ""


class ResourceLink(BaseModel):
    id: Id


class Grading(BaseModel):
    scope: list[str] = []
    lineitem: Url | None = None


class Result(BaseModel):
    score: float | None = Field(None, validation_alias="resultScore")
    maximum: float | None = Field(None, validation_alias="resultMaximum")


class Results(RootModel[list[Result]]):
    pass


class Product(BaseModel):
    product_family_code: Text = ""


class RosterService(BaseModel):
    context_memberships_url: Url


class DeepLinking(BaseModel):
    deep_link_return_url: Url
    accept_types: list[str]
    data: Any = None


class Launch(Person):
    subject: Id = Field(validation_alias="sub")
    nonce: str
    version: Literal["1.3.0"] = Field(validation_alias=LTI + "version")
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        validation_alias=LTI + "message_type"
    )
    deployment_id: Id = Field(validation_alias=LTI + "deployment_id")
    roles: list[str] = Field(validation_alias=LTI + "roles")
    context: Context | None = Field(None, validation_alias=LTI + "context")
    resource_link: ResourceLink | None = Field(None, validation_alias=LTI + "resource_link")
    # PHP writes an empty object as [].
    custom: Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})] = Field(
        {}, validation_alias=LTI + "custom"
    )
    product: Product = Field(Product(), validation_alias=LTI + "tool_platform")
    grading: Grading = Field(Grading(), validation_alias=SPEC + "lti-ags/claim/endpoint")
    roster: RosterService | None = Field(
        None, validation_alias=SPEC + "lti-nrps/claim/namesroleservice"
    )
    deep_linking: DeepLinking | None = Field(
        None, validation_alias=DEEP_LINKING + "deep_linking_settings"
    )


class RosterEntry(Person, coerce_numbers_to_str=True):
    user_id: Id
    roles: list[str]
    status: str = "Active"


class RosterPage(BaseModel):
    members: list[RosterEntry]


class AccessToken(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: int = 0


class KeySet(BaseModel):
    keys: list[dict[str, Any]]


class OpenIdConfiguration(BaseModel):
    issuer: Id
    authorization_endpoint: Url
    token_endpoint: Url
    jwks_uri: Url


class PlatformConfiguration(OpenIdConfiguration):
    registration_endpoint: Url
    authorization_server: Id | None = None


class Deployment(BaseModel, coerce_numbers_to_str=True):
    deployment_id: Id | None = None


class Registration(Deployment):
    """The specification has the deployment inside the tool's configuration, and Canvas outside."""

    client_id: Id
    tool: Deployment = Field(Deployment(), validation_alias=SPEC + "lti-tool-configuration")
