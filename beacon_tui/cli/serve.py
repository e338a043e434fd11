"""`beacon serve`: the players' view on their phones, with no app."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from beacon_saves import places
from beacon_saves.settings import load_settings

from ..endings import ENDINGS, complain, on_signals
from ..garbage_collection import start_up_is_over
from .output import FILE, say


@contextmanager
def _until_stopped() -> Iterator[Callable[[], bool]]:
    """Gives a test for whether Ctrl+C or a signal to end has come."""
    heard: list[int] = []
    with on_signals((signal.SIGINT, *ENDINGS), heard.append):
        yield lambda: bool(heard)


def _announce(link: str, with_code: bool) -> None:
    from ..phones.qr import qr_lines

    say(link)
    if with_code:
        for line in qr_lines(link):
            click.secho(line, fg=16, bg=231)  # black on white, whatever the terminal's palette
    say("Phones only watch. For seats, share from the app. Ctrl+C ends it.")


@click.command()
@FILE
@click.option("--host", metavar="ADDRESS", help="This computer's address. By default its Wi-Fi's.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free one.")
@click.option(
    "--name", "names", multiple=True, metavar="NAME", help="Accept this host name too. Repeatable."
)
def serve(file: str, host: str | None, port: int | None, names: tuple[str, ...]) -> None:
    """Show the players' view on phones: live, read-only, and with no secrets.

    It prints a link, which is new each time. For a campaign it follows the fight under way.
    """
    import asyncio

    from ..phones.addresses import LOOPBACK, chosen_host
    from ..phones.read_only import ReadOnlyTable
    from ..phones.server import Server

    settings = load_settings()
    table = ReadOnlyTable(places.find_encounter(file), complain)
    port = settings.phones.port if port is None else port
    server = Server(
        table.room, host or chosen_host(settings), port, (*settings.phones.names, *names)
    )

    async def run(is_stopped: Callable[[], bool]) -> None:
        await server.start()
        try:
            _announce(server.link, with_code=sys.stdout.isatty() and not settings.ascii)
            for problem in settings.problems:
                complain(problem)
            if not host and server.host == LOOPBACK:
                complain("Only this computer can open that link. Join a network, or give --host.")
            start_up_is_over()
            await table.follow(until=is_stopped)
        finally:
            await server.stop()

    with _until_stopped() as is_stopped:
        asyncio.run(run(is_stopped))


COMMANDS = (serve,)
