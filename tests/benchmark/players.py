"""Seated phones on the loopback, as a process of their own: `players.py PORT KEY SEAT_KEY...`.

Each prints a line once it is seated, and then the time at which each new state reaches it.
"""

import asyncio
import json
import sys
import time

from websockets.asyncio.client import connect


async def phone(port, key, seat):
    address = f"127.0.0.1:{port}"
    async with connect(f"ws://{address}/socket", origin=f"http://{address}", proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "key": key, "seat": seat}))
        print(json.loads(await socket.recv())["seat"]["status"], flush=True)
        async for _ in socket:
            print(time.perf_counter(), flush=True)  # on Linux, all processes share this clock


async def main(port, key, *seats):
    await asyncio.gather(*(phone(port, key, seat) for seat in seats))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
