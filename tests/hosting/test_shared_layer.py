"""What passes through Redis between two processes' layers."""

import asyncio

import redis

from cardsite.backends.shared_layer import SharedLayer
from tests.services import Redis


def test_a_message_for_the_nearest_reaches_redis_only_if_its_reader_is_elsewhere():
    async def play(url):
        here, there = SharedLayer(url), SharedLayer(url)
        ann, bob = await here.new_channel(), await there.new_channel()
        for layer, socket, name in ((here, ann, "ann"), (there, bob, "bob")):
            await layer.group_add(name, socket)
            await layer.group_add("table", socket)
        with redis.Redis.from_url(url) as client:
            while client.pubsub_numsub("cardsite/0.table")[0][1] < 2:
                await asyncio.sleep(0.01)
            before = client.info("stats")["total_net_input_bytes"]
            for name in ("ann", "bob"):
                await here.group_send(name, {"board": name * 10_000, "nearest": True})
            await here.group_send("table", {"stamp": 1})
            heard = [await there.receive(bob) for _ in range(2)]
            sent = client.info("stats")["total_net_input_bytes"] - before
        await there.group_send("table", {"stamp": 2})
        heard += [await here.receive(ann) for _ in range(3)]
        return [each.get("stamp") or each["board"][:3] for each in heard], sent

    with Redis() as server:
        heard, sent = asyncio.run(asyncio.wait_for(play(server.url), 10))
    assert heard == ["bob", 1, "ann", 1, 2]
    assert 30_000 < sent < 32_000
