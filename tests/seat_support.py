"""A player at a phone, without the phone."""

import json

from beacon_engine.seats.aliases import Aliases
from beacon_engine.seats.options import options
from beacon_engine.seats.requests import Request, Total, meaning

ALIAS = Aliases(b"only the laptop knows")


class Player:
    """`Player(fight, "Mira").does("Bow", "Imp 2", roll=17)`. They know only what is shown."""

    def __init__(self, fight, name):
        self.history = fight.history
        (self.id,) = [who.id for who in self.history.shown.everyone if who.name == name]

    @property
    def shown(self):
        return [each.shown for each in options(self.history, ALIAS, self.id)]

    @property
    def sees(self):
        return json.dumps(self.shown, ensure_ascii=False)

    def labels(self, kind):
        return [each["label"] for each in self.shown if each["kind"] == kind]

    def option(self, label):
        (found,) = [each for each in self.shown if label in (each["label"], each["kind"])]
        return found

    def request(self, label, *targets, choice=None, **totals):
        option = self.option(label)
        among = {each["name"]: each["id"] for each in option["targets"]["among"]} if targets else {}
        picks = {each["label"]: each["id"] for each in option["choices"]}
        totals = {name: n if isinstance(n, Total) else Total(n) for name, n in totals.items()}
        aimed = tuple(among[name] for name in targets)
        return Request(option["id"], aimed, totals, choice and picks[choice])

    def means(self, request):
        return meaning(self.history, ALIAS, self.id, request)

    def sends(self, request):
        """The GM takes it at once."""
        meant = self.means(request)
        self.history.do(meant.line)
        return meant

    def does(self, label, *targets, **more):
        return self.sends(self.request(label, *targets, **more))
