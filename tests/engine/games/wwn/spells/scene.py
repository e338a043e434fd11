"""A fight in which to try a spell, and the register of worked examples."""

from tests.support import Fight

EXAMPLES = {}
FAIL, PASS = "saves=2", "saves=19"


def example(*names):
    return lambda function: EXAMPLES.update(dict.fromkeys(names, function)) or function


class Scene(Fight):
    """Isa, of level 5 and with Magic-2, is about to cast one spell. The foes save on 13 or less."""

    def __init__(self, spell):
        self.spell = spell
        super().__init__(
            "wwn",
            f"add Isa pc class=high-mage level=5 hp=20 magic=2 spells={spell}",
            "add Kell pc hp=30 ac=15 atk=0 dmg=1d8 shock=2/13",
            "add Ogre hp=60 hd=4 ac=13 atk=0 dmg=1d10 shock=none ml=9",
            "add Giant hp=90 hd=8 ac=13 atk=0 dmg=2d6 shock=none ml=10",
            "add Thug hp=8 hd=1 ac=13 atk=0 dmg=1d6 shock=none ml=7",
            "start initiative=8,1",
        )

    def cast(self, words=""):
        return self.do(f"cast {self.spell} {words} by=Isa")

    def has(self, name, *effects):
        assert set(self[name]["effects"]) == set(effects)
        return self

    def hp(self, **expected):
        assert {name: self[name]["hp"] for name in expected} == expected
        return self

    def rolled(self, name):
        """The dice of the latest step's first roll of that name."""
        rolls = self.history.steps[-1].dice.items()
        return next(dice for key, (dice, _) in rolls if key.startswith(f"{name}@"))

    def to_round(self, number):
        while self.state["round"] < number:
            self.do("next")
        return self

    def lasts(self, name, effect, rounds):
        """It is there in the last of those rounds, and gone as the caster's next turn starts."""
        assert effect in self.to_round(rounds)[name]["effects"]
        assert effect not in self.to_round(rounds + 1)[name]["effects"]
        return self

    def for_the_scene(self, name, effect):
        assert effect in self.to_round(3)[name]["effects"]
        assert effect not in self.do("finish")[name]["effects"]

    def for_the_day(self, name, effect):
        assert effect in self.do("finish")[name]["effects"]
        assert effect not in self.do(f"rest {name}")[name]["effects"]

    def until_released(self, name, effect):
        assert effect in self.do("finish")[name]["effects"]
        assert effect not in self.do(f"release {self.spell} by=Isa")[name]["effects"]

    @property
    def castings(self):
        return next(each["left"] for each in self["Isa"]["counters"] if each["name"] == "spells")
