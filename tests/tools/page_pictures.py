"""The pictures of the phones' page."""

from beacon_saves.encounters.starting import start_example
from tests.tools.browser import TV, Device, chromium
from tests.tools.host import Host


def take_pictures(folder):
    with chromium() as browser, Host(start_example("beacon-road")) as host:
        link = host.server.link
        phone = host.seat(Device(browser, link, reduced_motion="reduce").open(), "Mira")
        tv = Device(browser, link, TV, device_scale_factor=0.5).open()
        host.do("rash Mira", "damage Mira 9", "clock Roof +2", "next")
        phone.sees("Your turn")
        tv.sees("Mira's turn")
        phone.page.screenshot(path=folder / "phone.png")
        tv.page.screenshot(path=folder / "tv.png")
