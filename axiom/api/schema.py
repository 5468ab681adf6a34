"""Adds to the OpenAPI schema what every route has in common."""

from http import HTTPStatus
from typing import Any, cast

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from axiom.api import idempotency
from axiom.api.errors import MEDIA_TYPE, ProblemSerializer


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name = "axiom.api.keys.ApiKeyAuthentication", "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "X-API-Key"}


class Schema(AutoSchema):
    @property
    def _scope(self) -> str:
        return str(cast(Any, self.view).scope_for(self.method))

    def get_tags(self) -> list[str]:
        return [self._scope.partition(":")[0]]

    def get_description(self) -> str:  # type: ignore[override]
        said = getattr(self.view, self.method.lower()).__doc__ or ""
        return f"{' '.join(said.split())} Scope: `{self._scope}`.".strip()

    def get_override_parameters(self) -> list[Any]:
        key = OpenApiParameter(
            idempotency.HEADER,
            {"type": "string", "maxLength": idempotency.MAX_LENGTH},
            OpenApiParameter.HEADER,
            description="Send the same one again, and the call is done only once.",
        )
        return [] if self.method == "GET" else [key]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if not (operation := super().get_operation(*args, **kwargs)):
            return None
        problem = self.resolve_serializer(ProblemSerializer, "response").ref
        writes = () if self.method == "GET" else (409, 413, 415, 422)
        responses = operation["responses"]
        for status in sorted((400, 401, 403, 404, 429, 503, *writes)):
            # The standard library's phrases change between versions of Python.
            description = _PHRASES.get(status) or HTTPStatus(status).phrase
            content = {MEDIA_TYPE: {"schema": problem}}
            responses[str(status)] = {"description": description, "content": content}
        seconds = {"required": True, "schema": {"type": "integer"}}
        for status in (429, 503):
            responses[str(status)]["headers"] = {"Retry-After": seconds}
        return operation


_PHRASES = {413: "Content Too Large", 422: "Unprocessable Content"}
