"""A fight in which to try the arts of six classes."""

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.report.reactions import open_hits
from tests.support import Fight

COUNTS = {
    "accursed": 19,
    "bard": 13,
    "beastmaster": 12,
    "blood-priest": 13,
    "duelist": 16,
    "elementalist": 12,
}
ARTS = {name: art for name, art in RULEBOOK.printed.art.items() if {*art.classes} & {*COUNTS}}


class Scene(Fight):
    """Isa, a partial Expert with these arts, in her first turn. Her skills are all 2."""

    def __init__(self, arts, level=4, more="", start=True):
        self.art = arts.split(",")[0]
        (self.school,) = {*ARTS[self.art].classes} & {*COUNTS}
        skills = "magic=2 perform=2 survive=2 pray=2 stab=2"
        super().__init__(
            "wwn",
            "option dice=auto",
            f"add Isa pc class=expert,{self.school} level={level} hp=30 {skills} arts={arts}",
            f"set Isa weapon=long-sword,dagger {more}",
            "add Kell pc level=1 hp=40 ac=12 atk=0 dmg=1d8 shock=2/15",
            "add Ogre hp=60 hd=4 ac=14 atk=0 dmg=2d8 shock=3/15 ml=8 inst=4",
            "add Thug hp=20 hd=1 ac=16 atk=0 dmg=1d6 ml=7 inst=4",
            *["start initiative=8,1"] * start,
        )

    def use(self, rest=""):
        self.do(f"art {self.art} {rest} by=Isa")
        assert not self.warnings
        return self

    @property
    def offers(self):
        hits = open_hits(self.history.table(), self.history.steps[-1:])
        return {answer.label: answer.text for hit in hits for answer in hit.answers}

    @property
    def offer(self):
        return self.offers.get(f"Isa: {self.art.replace('-', ' ').title()}")

    def react(self, rest=""):
        assert self.offer, self.offers
        return self.do(f"{self.offer} {rest}")

    def who(self, name):
        return next(each for each in self.history.table().everyone if each.name == name)

    def left(self, counter):
        return next(each.left for each in self.who("Isa").counters if each.name == counter)

    @property
    def spans(self):
        return [point.span for point in self.who("Isa").stats.commitments]

    def bears(self, name, **effects):
        assert self[name]["effects"] == {key.replace("_", "-"): n for key, n in effects.items()}
        return self

    def result(self, line):
        return self.do(line).state["outcome"]

    def to_turn(self, name, round):
        for _ in range(99):
            table = self.history.table()
            if (table.round, table.active.name) == (round, name):
                return self
            self.do("next")
        raise AssertionError(f"{name} has no turn in round {round}.")

    def lasts(self, name, effect, rounds):
        """It is there until Isa's turn, that many rounds after the first."""
        assert effect in self.to_turn("Thug", rounds)[name]["effects"]
        assert effect not in self.to_turn("Isa", rounds + 1)[name]["effects"]
