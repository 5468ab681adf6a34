"""Whose key a call carries, what it may do, and how often."""

from typing import Any, cast

from django.conf import settings
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

from axiom.accounts import demo_access
from axiom.accounts.access import active_api_key
from axiom.accounts.models import ApiKey


def key_of(request: Request) -> ApiKey:
    return cast(ApiKey, request.auth)


class ApiKeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, ApiKey]:
        if not (secret := request.headers.get("X-API-Key")):
            raise AuthenticationFailed("Send your school's key in the X-API-Key header.")
        if not (key := active_api_key(secret)):
            raise AuthenticationFailed("That API key is unknown or has been revoked.")
        if demo_access.refuses_key(request, key):
            raise AuthenticationFailed(demo_access.REFUSAL)
        return None, key

    def authenticate_header(self, request: Request) -> str:
        return "X-API-Key"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if request.method not in view.allowed_methods:
            return True  # so that the answer is 405
        if not key_of(request).has_scope(scope := view.scope_for(request.method)):
            raise PermissionDenied(f"This call needs a key with the scope “{scope}”.")
        return True


class KeyThrottle(SimpleRateThrottle):
    def get_rate(self) -> str:
        return f"{settings.API_CALLS_PER_MINUTE}/minute"

    def get_cache_key(self, request: Request, view: Any) -> str:
        return f"api-calls:{key_of(request).pk}"
