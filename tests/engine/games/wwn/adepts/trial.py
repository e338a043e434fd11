"""A fight in which to try an art, and the register of worked examples."""

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.report.reactions import open_hits
from tests.support import Fight

EXAMPLES = {}
_BOLT = {"damage": "3d6", "save": "evasion", "saved": "half", "targets": "several"}
_BREW = {"spell": {"bolt": _BOLT, "lull": {"save": "mental", "gives": "unconscious"}}}
_BREW["spell"]["curse"] = {"gives": "withering", "targets": "several", "hostile": True}
_BREW["condition"] = {"withering": {"tick": "2d4"}}


def example(name, fields=""):
    """`fields` change Isa's sheet."""
    return lambda function: EXAMPLES.update({name: (function, fields)}) or function


class Trial(Fight):
    """It is the turn of Isa, of level 5, who has the art. She saves on 11, and the Ogre on 13."""

    def __init__(self, art, fields="", start="start initiative=8,1"):
        self.name = art
        (self.trade,) = RULEBOOK.printed.art[art].classes
        usual = "level=5 hp=30 heal=2 magic=2 survive=2 notice=2 exert=2 punch=1 stab=0"
        written = dict(pair.split("=") for pair in f"{usual} {fields}".split())
        super().__init__(
            "wwn",
            "option dice=auto",
            f"add Isa pc class=expert,{self.trade} arts={art} "
            + " ".join(map("=".join, written.items())),
            "add Kell pc hp=30 ac=15 atk=0 dmg=1d8 shock=2/13",
            "add Ogre hp=40 hd=4 ac=13 atk=0 dmg=1d10 shock=5/-",
            "add Hag hp=20 hd=4 ac=13 atk=0 dmg=1d4 shock=none spells=bolt,lull",
            start,
            homebrew=_BREW,
        )

    def use(self, words=""):
        return self.do(f"art {self.name} {words} by=Isa")

    def shift(self, shape="humanoid"):
        return self.do(f"art change-form option={shape} by=Isa")

    @property
    def offers(self):
        hits = open_hits(self.history.table(), self.history.steps)
        return {answer.label: answer.text for hit in hits for answer in hit.answers}

    @property
    def offer(self):
        """The line that `b` offers for this art, if any."""
        return self.offers.get(f"Isa: {self.name.replace('-', ' ').title()}")

    def react(self, words=""):
        assert self.offer
        return self.do(f"{self.offer} {words}")

    def hp(self, **expected):
        assert {name: self[name]["hp"] for name in expected} == expected
        return self

    def has(self, name, *effects):
        assert set(self[name]["effects"]) == set(effects)
        return self

    def counter(self, name):
        return next(each for each in self["Isa"]["counters"] if each["name"] == name)

    def spent(self, points):
        effort = self.counter(f"{self.trade}-effort")
        assert effort["max"] - effort["left"] == points
        return self

    def dice(self, name):
        rolls = self.history.steps[-1].dice.items()
        return [dice for key, (dice, _) in rolls if key.startswith(f"{name}@")]

    def outcome(self, expected):
        assert self.state["outcome"] == expected
        return self

    def to_round(self, number):
        while self.state["round"] < number:
            self.do("next")
        return self
