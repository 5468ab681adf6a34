import socket

import pytest

pytestmark = pytest.mark.django_db(transaction=True)


def test_health_names_the_backends(database, client, settings):
    report = client.get("/health").json()
    assert report["status"] == "ok"
    assert report["backends"]["database"] == ("sqlite" if settings.EMBEDDED else "postgresql")
    assert report["backends"]["jobs"] == ("threads" if settings.EMBEDDED else "celery")


@pytest.mark.servers
def test_health_fails_when_redis_is_down(database, client, settings):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        location = f"redis://127.0.0.1:{not_listening.getsockname()[1]}"
        settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": location}}
        response = client.get("/health")
    assert (response.status_code, response.json()["down"]) == (503, ["cache"])


def test_a_probe_needs_neither_an_allowed_host_nor_https(database, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/health", headers={"Host": "10.0.0.7:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "10.0.0.7:8000"}).status_code == 400
