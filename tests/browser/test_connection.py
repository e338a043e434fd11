"""Phones sleep, Wi-Fi drops, and the GM moves on. The page says so, and comes back."""

from beacon_engine.model import limits
from tests.tools.browser import expect

# A socket that looks open while nothing gets through, in either direction.
LOSSY_WIFI = """
window.lose = {};
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => lose.incoming && event.stopImmediatePropagation());
  }
  send(text) {
    if (!lose.outgoing) super.send(text);
  }
};
"""
NO_STORAGE = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("blocked"); } });
"""


def test_a_link_with_no_key_and_then_the_right_one(host, device):
    phone = device(host.server.link.partition("#")[0])
    phone.sees("This link has no key.")
    assert phone.page.evaluate("isSecureContext") is False
    phone.page.evaluate("key => location.hash = key", host.room.share.key)
    phone.sees("Who are you?")


def test_a_new_link_shuts_the_page(host, mira):
    host.call(host.room.renew)
    mira.sees("the GM has made a new one")
    expect(mira.page.locator("main")).not_to_contain_text("Fire Fiend")


def test_a_seat_is_asked_for_cancelled_and_refused(host, device):
    phone = device(host.server.link)
    phone.tap("Vex")
    phone.sees("Waiting for the GM to seat you as Vex")
    phone.tap("Cancel")
    phone.sees("Who are you?")
    phone.tap("Tock")
    phone.sees("as Tock")
    host.drop()
    phone.sees("The GM did not give you that seat.")
    host.seat(phone, "Vex")


def test_a_full_table_lets_the_next_phone_in_when_one_goes(host, device, monkeypatch):
    monkeypatch.setattr(limits, "PHONES", 1)
    first = device(host.server.link)
    first.sees("Who are you?")
    second = device(host.server.link)
    second.sees("The table is full.")
    first.page.close()
    second.sees("Who are you?")


def test_sharing_stops_and_starts_again(host, mira):
    host.call(host.server.stop)
    mira.sees("The GM has stopped sharing. This is the fight as it stood at")
    expect(mira.button("Spark")).to_be_disabled()
    expect(mira.heading).to_have_text("Mira's turn")
    host.call(host.server.start)
    mira.sees("Your turn")
    expect(mira.notice).to_be_hidden()


def test_the_gm_between_fights_and_a_fight_without_ones_character(host, mira):
    host.call(host.room.follow, None)
    mira.sees("The GM is between fights.")
    expect(mira.button("Spark")).to_have_count(0)
    host.call(host.room.follow, host.live)
    host.do("remove Mira")
    mira.sees("Mira is not in this fight.")


def test_a_request_that_is_lost_on_the_way_is_sent_again(host, sit):
    mira = sit("Mira", script=LOSSY_WIFI)
    mira.page.evaluate("lose = {incoming: true, outgoing: true}")
    mira.tap("Rash")
    mira.sees("Sending…")
    mira.sees("Out of date")
    mira.page.evaluate("lose = {}")
    assert "rash" in host.take()
    mira.sees("Done")


def test_a_request_whose_answer_is_lost_is_done_once(host, sit):
    host.do("rash Mira", "next")
    mira = sit("Mira", script=LOSSY_WIFI)
    mira.tap("Spark")
    mira.page.evaluate("lose = {incoming: true}")
    mira.page.keyboard.type("17\n5\n")
    host.take()
    mira.sees("Out of date")
    mira.page.evaluate("lose = {}")
    mira.sees("Done")
    assert host.room.waiting == []


def test_a_phone_that_wakes_does_not_pass_for_live(host, sit):
    mira = sit("Mira", script=LOSSY_WIFI)
    said_at_once = mira.page.evaluate(
        """() => {
          const later = Date.now() + 600_000;
          Date.now = () => later;
          document.dispatchEvent(new Event("visibilitychange"));
          return document.querySelector("[role=status]").textContent;
        }"""
    )
    assert said_at_once.startswith("Out of date")
    expect(mira.button("Rash")).to_be_enabled()


def test_with_storage_blocked_the_seat_outlasts_a_reload(sit):
    mira = sit("Mira", script=NO_STORAGE)
    mira.page.reload()
    expect(mira.button("Rash")).to_be_enabled()
