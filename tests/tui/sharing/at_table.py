"""The real app, with phones on its loopback socket."""

from beacon_saves import places
from beacon_saves.campaigns.making import create_campaign, new_fight
from beacon_saves.encounters.starting import example_sheet
from beacon_saves.opening import open_live
from beacon_saves.settings import Settings
from beacon_tui.screens.by_path import screen_for
from tests.phone_support import TestPhone
from tests.tui.driver import Gm


class Player:
    """A `TestPhone` for plain tests. Each call lets the app settle."""

    def __init__(self, gm, seat=None, link=None):
        self.gm, self.phone = gm, TestPhone(link or gm.app.sharing.link, seat)
        gm.call(self.phone.join)
        gm._stack.callback(self.phone.socket.transport.abort)

    def until(self, holds):
        return self.gm.call(self.phone.until, holds)

    def claim(self, name):
        self.gm.call(self.phone.claim, name)
        return self

    def sit(self, name):
        self.gm.call(self.phone.sit, self.gm.app.sharing.room, name)
        return self

    def ask(self, kind, label="", **parts):
        self.until(lambda state: any(each["kind"] == kind for each in state["options"]))
        return self.gm.call(lambda: self.phone.request(self.phone.option(kind, label), **parts))

    def withdraw(self, nonce):
        self.gm.call(self.phone.send, {"type": "withdraw", "id": nonce})
        self.hears(nonce, "dropped")

    def hears(self, nonce, status):
        self.until(lambda state: self.phone.slip(nonce)["status"] == status)

    def becomes(self, status):
        self.until(lambda state: self.phone.status == status)

    def close_code(self):
        return self.gm.call(self.phone.close_code)


def opening(path, **settings):
    return Gm(lambda settings: screen_for(path, settings), **settings)


def a_campaign():
    """Its path. It has two prepared fights, with an Ogre and a Wraith."""
    path = places.new_campaign_path("camp")
    create_campaign(path, "Camp", Settings(), sheet=example_sheet("beacon-road"))
    for title, foe in (("Bridge", "Ogre"), ("Crypt", "Wraith")):
        with open_live(new_fight(open_live(path), title, Settings(), seed=1), write=True) as live:
            live.do(f"add {foe} hp=9")
    return path


def said(gm):
    return "".join(span.text for span in gm.app.message)


def steps(gm):
    return [step.command.text for step in gm.session.history.steps]
