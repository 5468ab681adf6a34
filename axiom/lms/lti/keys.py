"""The keys with which a school signs what it sends to its platforms."""

from datetime import timedelta
from functools import lru_cache
from typing import Any
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.db import transaction
from django.utils import timezone
from jwt.algorithms import RSAAlgorithm

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.lms.models import SigningKey

TOKEN_LIFE = timedelta(minutes=5)
RETIRED_KEY_LIFE = timedelta(hours=1)  # so that what it has just signed can still be checked


def current() -> SigningKey:
    if key := SigningKey.objects.filter(retired_at=None).order_by("created_at").first():
        return key
    pem = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return SigningKey.objects.create(private_pem=pem.decode())


@transaction.atomic
def rotate(by: Member) -> None:
    SigningKey.objects.filter(retired_at__lt=timezone.now() - RETIRED_KEY_LIFE).delete()
    SigningKey.objects.filter(retired_at=None).update(retired_at=timezone.now())
    audit.record(by, "Replaced the LTI signing key", current())


def published() -> list[dict[str, Any]]:
    current()  # a platform may ask before anything has been signed
    keys = SigningKey.objects.exclude(retired_at__lt=timezone.now() - RETIRED_KEY_LIFE)
    return [
        RSAAlgorithm.to_jwk(_parsed(key.private_pem).public_key(), as_dict=True)
        | {"kid": str(key.pk), "alg": "RS256", "use": "sig"}
        for key in keys.order_by("-created_at")
    ]


def sign(claims: dict[str, Any]) -> str:
    key, now = current(), timezone.now()
    claims = claims | {"iat": now, "exp": now + TOKEN_LIFE, "jti": uuid4().hex}
    return jwt.encode(claims, _parsed(key.private_pem), "RS256", {"kid": str(key.pk)})


@lru_cache(maxsize=256)  # loading a key tests its primes, which is slow
def _parsed(pem: str) -> rsa.RSAPrivateKey:
    key = serialization.load_pem_private_key(pem.encode(), None)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key
