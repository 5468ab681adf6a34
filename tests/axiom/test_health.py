import pytest
from django.core.cache import cache, caches
from redis import RedisError

from axiom.privacy import purging
from axiom.site.backends.redis_server import server_at
from axiom.site.web.rates import Rate
from tests import backends
from tests.caches import caches_with
from tests.faults.students import until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def own_redis(settings, tmp_path):
    """It is not yet started. It is in the end, so that nothing goes on trying its port."""
    redis = backends.Redis(tmp_path)
    settings.CACHES = caches_with(LOCATION=redis.url)
    yield redis
    if not hasattr(redis, "process"):
        redis.start()
    until(lambda: not server_at(redis.url).breaker.is_open)
    redis.stop()


def test_health_names_the_backends(database, client, settings):
    report = client.get("/health").json()
    assert report["status"] == "ok"
    assert report["backends"]["database"] == ("sqlite" if settings.EMBEDDED else "postgresql")
    assert report["backends"]["jobs"] == ("threads" if settings.EMBEDDED else "celery")


@pytest.mark.servers
def test_health_fails_until_redis_is_there(database, client, settings, own_redis):
    response = client.get("/health")
    assert (response.status_code, response.json()["down"]) == (503, ["cache"])
    own_redis.start()
    until(lambda: client.get("/health").status_code == 200)


@pytest.mark.servers
def test_memory_stands_in_for_redis_but_not_where_that_would_be_unsafe(own_redis):
    rate = Rate(2, "things", minutes=10**9)
    assert [bool(rate.wait("someone")) for _ in range(3)] == [False, False, True]
    with pytest.raises(RedisError):
        cache.add("lti-nonce:1", True)
    cache.set("private", 1)
    with pytest.raises(RedisError):
        cache.delete_many(["private"])
    assert cache.get("private") is None


@pytest.mark.servers
def test_without_redis_no_text_is_cached_where_an_erasure_could_not_reach(north, own_redis):
    assert north.student.say("Zorblax's car travels 120 m in 8 s. Find its speed.").answer
    assert [value for value in cache.memory._cache.values() if b"zorblax" in value.lower()] == []
    assert caches["texts"].get_or_set("graph-image:1", "drawn") == "drawn"
    assert caches["texts"].get("graph-image:1") is None
    with north.scope():
        purging.owe()
    assert not purging.purge()  # so it is tried again


def test_a_probe_needs_neither_an_allowed_host_nor_https(database, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/health", headers={"Host": "10.0.0.7:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "10.0.0.7:8000"}).status_code == 400
