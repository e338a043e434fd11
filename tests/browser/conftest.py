import pytest

from beacon_saves.encounters.starting import start_example
from tests.tools.browser import Device, chromium
from tests.tools.browser_check import why_no_browser
from tests.tools.host import Host


@pytest.fixture(scope="module")
def browser():
    """For one file at a time: while Playwright runs, no other test could start an event loop."""
    if reason := why_no_browser():
        pytest.skip(reason)
    with chromium() as running:
        yield running


@pytest.fixture
def device(browser):
    """Opens a link. No page may log an error, break its policy or ask another origin."""
    opened = []

    def open_(link, *kind, **options):
        opened.append(Device(browser, link, *kind, **options))
        return opened[-1].open()

    yield open_
    for each in opened:
        each.context.close()
    assert [fault for each in opened for fault in each.faults] == []


@pytest.fixture
def game():
    return "beacon-road"


@pytest.fixture
def host(browser, game):
    with Host(start_example(game)) as running:
        yield running


@pytest.fixture
def sit(host, device):
    return lambda name, **options: host.seat(device(host.server.link, **options), name)


@pytest.fixture
def mira(host, sit):
    """Her phone, on her turn."""
    host.do("rash Mira", "next")
    phone = sit("Mira")
    phone.sees("Your turn")
    return phone
