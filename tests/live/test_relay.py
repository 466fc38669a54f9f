import asyncio
import json

import pytest

from live import outbox as outboxes
from live import relay
from live.outbox import RESYNC, Outbox
from live.publish import Frame
from live.single_flight import SingleFlight
from tests.live import run, until


def slow_outbox(note_key="7"):
    sent = []

    async def send(text):
        sent.append(text)

    return Outbox(send, lambda text: False, note_key), sent


def note(what, version):
    return json.dumps({"you": what, "version": version})


def test_a_slow_socket_gets_only_the_newest_frame_but_every_note():
    async def scenario():
        outbox, sent = slow_outbox()
        for version in (1, 3, 2):
            outbox.add_frame(Frame(version, f"frame {version}"))
            outbox.add_note("moved", version)
        await until(lambda: RESYNC in sent)
        return sent

    assert run(scenario()) == ["frame 3", note("moved", 1), note("moved", 3), RESYNC]


def test_notes_do_not_pile_up_without_end():
    async def scenario():
        outbox, sent = slow_outbox()
        for version in range(1000):
            outbox.add_note("moved", version)
        await until(lambda: RESYNC in sent)
        return sent

    assert len(run(scenario())) == outboxes.MOST_WAITING + 1


def test_those_who_ask_together_share_a_read_but_never_one_that_has_begun():
    async def scenario():
        reads, may_finish = [], asyncio.Event()

        async def read():
            reads.append(number := len(reads) + 1)
            await may_finish.wait()
            if number == 3:
                raise LookupError
            return number

        shared = SingleFlight(read)
        early = [shared() for _each in range(3)]
        await until(lambda: reads)
        late = [shared() for _each in range(3)]
        late.pop().cancel()
        may_finish.set()
        assert await asyncio.gather(*early, *late) == [1, 1, 1, 2, 2]
        with pytest.raises(LookupError):
            await shared()
        assert await shared() == 4

    run(scenario())


@pytest.mark.django_db(transaction=True)
def test_a_change_that_the_layer_dropped_is_found_at_the_next_beat(monkeypatch):
    monkeypatch.setattr(relay, "BEAT_SECONDS", 0.01)
    stored = [Frame(1, "first")]

    async def scenario():
        outbox, sent = slow_outbox()
        joined = relay.join("dropped", lambda known: stored[-1], None, outbox)
        await joined.greet(outbox)
        stored.append(Frame(2, "never published"))
        await until(lambda: RESYNC in sent and "never published" in sent)
        relay.leave(joined, outbox)

    run(scenario())


@pytest.mark.django_db(transaction=True)
def test_a_frame_that_the_layer_delayed_is_never_the_first():
    stored = [Frame(1, "first")]

    async def scenario():
        (early, heard_early), (late, heard_late) = slow_outbox(), slow_outbox()
        joined = relay.join("delayed", lambda known: stored[-1], None, early)
        await joined.greet(early)
        stored.append(Frame(3, "current"))
        relay.join("delayed", lambda known: stored[-1], None, late)
        await joined.layer.group_send("delayed", {"version": 2, "text": "stale", "notes": {}})
        await until(lambda: "stale" in heard_early)
        await joined.greet(late)
        await until(lambda: heard_late)
        relay.leave(joined, early), relay.leave(joined, late)
        return heard_late

    assert run(scenario()) == ["current"]
