import asyncio
import gc
import weakref

import psycopg
import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import connections
from redis import Redis

from axiom.site.backends.channel_layer import ChannelLayer

PATIENCE = 60


def test_a_broadcast_from_another_thread_reaches_its_group_alone():
    layer = ChannelLayer()

    async def listen():
        member, former = await layer.new_channel(), await layer.new_channel()
        for channel in (member, former):
            await layer.group_add("class", channel)
        await layer.group_discard("class", former)
        await asyncio.to_thread(asyncio.run, layer.group_send("class", {"type": "news"}))
        await layer.send(former, {"type": "direct"})
        async with asyncio.timeout(PATIENCE):
            return [(await layer.receive(each))["type"] for each in (member, former)]

    assert asyncio.run(listen()) == ["news", "direct"]


def test_a_consumer_that_ends_without_leaving_its_group_leaves_nothing_behind():
    layer, unread = ChannelLayer(), []

    async def listen():
        await layer.group_add("class", await layer.new_channel())
        payload = {"a set, which can be weakly referred to"}
        unread.append(weakref.ref(payload))
        await layer.group_send("class", {"type": "news", "payload": payload})
        await asyncio.sleep(0)

    asyncio.run(listen())
    gc.collect()
    assert unread[0]() is None
    asyncio.run(layer.group_send("class", {"type": "news"}))


@pytest.mark.servers
def test_a_query_works_after_every_pooled_connection_has_died(transactional_db):
    opened = [connections.create_connection("default") for _ in range(12)]
    for each in opened:
        each.connect()
    pids = [each.connection.info.backend_pid for each in opened]
    for each in opened:
        each.close()
    with psycopg.connect(settings.DATABASE_URL) as admin:
        admin.execute("SELECT pg_terminate_backend(p, 60000) FROM unnest(%s::int[]) p", [pids])
    with opened[0].cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        assert cursor.fetchone()[0] not in pids
    opened[0].close()


@pytest.mark.servers
def test_the_cache_clients_of_many_requests_share_their_connections():
    with Redis.from_url(settings.REDIS_URL) as server:
        before = server.info()["total_connections_received"]
        for _ in range(100):
            caches.create_connection("default").get("key")
        assert server.info()["total_connections_received"] - before < 50


@pytest.mark.servers
@pytest.mark.django_db
def test_postgresql_is_told_not_to_log_what_it_refuses():
    with connections["default"].cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('log_min_error_statement'),"
            " current_setting('log_error_verbosity')"
        )
        assert cursor.fetchone() == ("panic", "terse")
