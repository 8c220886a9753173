import asyncio

from cardsite.backends.layer import InProcessLayer


def test_a_group_message_reaches_only_its_present_members():
    async def first_heard():
        layer = InProcessLayer()
        channels = stayer, leaver, _ = [await layer.new_channel() for _ in range(3)]
        await layer.group_add("table", stayer)
        await layer.group_add("table", leaver)
        await layer.group_discard("table", leaver)
        await layer.group_send("table", {"type": "news"})
        for channel in channels:
            await layer.send(channel, {"type": "end"})
        return [(await layer.receive(channel))["type"] for channel in channels]

    assert asyncio.run(first_heard()) == ["news", "end", "end"]


def test_a_slow_reader_loses_the_oldest_messages():
    async def heard():
        layer = InProcessLayer(capacity=2)
        channel = await layer.new_channel()
        for number in range(5):
            await layer.send(channel, {"number": number})
        return [(await layer.receive(channel))["number"] for _ in range(2)]

    assert asyncio.run(heard()) == [3, 4]


def test_a_consumer_that_ends_between_two_messages_leaves_no_queue():
    layer = InProcessLayer()

    async def consumer():
        channel = await layer.new_channel()
        await layer.send(channel, {"type": "unread"})

    asyncio.run(consumer())
    assert layer._queues == {}
