"""No byte on a socket gives away a secret combatant, a foe's number, a note or a hidden step."""

import asyncio
import re
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest

from beacon_engine import GAMES, Refusal
from beacon_tui.phones import connection, server
from tests.phone_support import TestPhone, errors_logged, example_room, in_a_loop, serving
from tests.secret_fight import SECRET, add_a_lurker, risky_line

ALIAS = re.compile(r'"[0-9a-f]{16,}"')
REAL_ID = re.compile(r'"\d+\.\d+"')


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(server, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(connection, "_MESSAGES", (10_000, 10))
    monkeypatch.setattr(connection, "_BYTES", (10_000_000, 10))


async def settled(room, phones):
    """All that the room has to send has arrived, since a pong queues behind it."""
    list(room.catch_up())
    await asyncio.gather(*(phone.ping() for phone in phones))


async def gathered(room, stack):
    """Two seats, and a phone that only watches."""
    link = (await stack.enter_async_context(serving(room))).link
    phones = [await stack.enter_async_context(TestPhone(link)) for _ in range(3)]
    for phone, who in zip(phones[:2], phones[0].state["table"]["characters"], strict=False):
        await phone.sit(room, who["name"])
    return phones


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", GAMES)
@in_a_loop
async def test_no_secret_is_sent(game, seed):
    random = Random(seed)
    with example_room(game) as room:
        async with AsyncExitStack() as stack:
            add_a_lurker(room.live.history, room.live.do)
            phones = await gathered(room, stack)
            for _ in range(60):
                with suppress(Refusal):
                    room.live.do(risky_line(room.live.history, random))
                if random.random() < 0.3 and room.waiting:
                    with suppress(Refusal):
                        room.take(room.waiting[0])
                await settled(room, phones)
                phone = random.choice(phones[:2])
                if options := phone.state["options"]:
                    option = random.choice(options)
                    totals = {each["name"]: random.randint(2, 12) for each in option["totals"]}
                    await phone.request(option, nonce=f"nonce-{len(phone.frames):04}", **totals)
    sent = "\n".join(f for phone in phones for f in phone.frames if '"type": "key"' not in f)
    assert "Brute" in sent
    assert not SECRET.findall(ALIAS.sub("", sent)) + REAL_ID.findall(sent)
    assert room.share.key not in sent
    assert phones[0].seat not in sent
    assert errors_logged() == ""


@pytest.mark.parametrize("game", GAMES)
@in_a_loop
async def test_a_hidden_step_sends_nothing(game):
    with example_room(game) as room:
        async with AsyncExitStack() as stack:
            phones = await gathered(room, stack)
            await settled(room, phones)
            for phone in phones:
                phone.frames.clear()
            hp = "" if game == "aspects" else "hp=7777"
            for line in [
                f"add Lurker secret {hp}",
                "note whisper",
                "damage Lurker 1",
                "tag Lurker hungry",
                "clock Doom 4 secret",
                "clock Doom +1",
                "undo",
                "redo",
                "remove Lurker",
            ]:
                room.live.do(line)
                await settled(room, phones)
                assert {f for phone in phones for f in phone.frames} == {'{"type": "pong"}'}, line
            room.live.do("clock Roof 4")
            await settled(room, phones)
            assert all(phone.state["table"]["clocks"][-1]["name"] == "Roof" for phone in phones)
