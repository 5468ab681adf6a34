import asyncio

import pytest

from axiom.lib import shares


def test_a_rush_from_one_school_does_not_come_before_anothers_request():
    started = []

    async def request(school):
        async with shares.slot(school):
            started.append(school)
            await asyncio.sleep(0)

    async def rush():
        await asyncio.gather(*map(request, ["north"] * 50 + ["south"]))

    asyncio.run(rush())
    assert started.index("south") == shares.AT_ONCE
    assert len(started) == 51


@pytest.mark.parametrize("says_so", [True, False])
def test_requests_that_hang_do_not_shut_a_school_out(monkeypatch, says_so):
    monkeypatch.setattr(shares, "_COUNTED_SECONDS", 600 if says_so else 0.01)

    async def rush():
        everyone = asyncio.Barrier(3 * shares.AT_ONCE)

        async def request():
            async with shares.slot("north"):
                if says_so:
                    await asyncio.to_thread(shares.release_slot)
                return await everyone.wait()

        async with asyncio.timeout(60):
            return await asyncio.gather(*(request() for _ in range(everyone.parties)))

    assert len(set(asyncio.run(rush()))) == 3 * shares.AT_ONCE
