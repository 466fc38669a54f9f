import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from live import relay
from live.publish import Frame


def run(scenario):
    # On a thread of its own, since Playwright may have a loop running on this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(scenario, 30)).result()


async def receive(outbox, until):
    sent = asyncio.Queue()
    writer = asyncio.create_task(outbox.drain(sent.put))
    texts = [await sent.get()]
    while texts[-1] != until:
        texts.append(await sent.get())
    writer.cancel()
    return texts


def test_a_slow_socket_gets_only_the_newest_frame_but_every_note():
    outbox = relay.Outbox("7")
    for version in (1, 3, 2):
        outbox.put("frame", f"frame {version}", version)
        outbox.add_note(f"note {version}", version)
    assert run(receive(outbox, relay.RESYNC)) == ["frame 3", "note 1", "note 3", relay.RESYNC]


@pytest.mark.django_db(transaction=True)
def test_a_change_that_the_layer_dropped_is_found_at_the_next_beat(monkeypatch):
    monkeypatch.setattr(relay, "BEAT_SECONDS", 0.01)
    stored = [Frame(1, "first")]

    async def scenario():
        outbox = relay.Outbox("7")
        joined = relay.join("dropped", lambda known: stored[-1], outbox)
        await joined.greet(outbox)
        stored.append(Frame(2, "never published"))
        try:
            return await receive(outbox, relay.RESYNC)
        finally:
            relay.leave(joined, outbox)

    assert "never published" in run(scenario())
