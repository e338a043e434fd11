"""The campaign's help: its keys, and how the party moves between its fights."""

from beacon_engine.game import Game
from beacon_engine.model.views import Entry, Span, dim, line

from ...keyboard.keymap import CAMPAIGN_ACTIONS, sign
from .. import help_topics
from ..help import BaseHelp
from ..help_topics import KeyGroup, escaped
from .keys import SHARED, CampaignKeymap

_COLUMNS: tuple[dict[str, dict[str, str]], ...] = (
    {
        "Fights": {
            "resume": "resume play",
            "menu": "open this one",
            "new-fight": "make one",
            "bring-in": "bring one in",
            "sooner postpone": "move up, down",
            "edit": "rename it",
            "drop": "drop this one",
            "forecast night": "forecast, night",
            "recap": "log and recaps",
        },
        "Select": {
            "down up": "row below, above",
            "pane": "party or fights",
            "mark": "mark several",
        },
    },
    {
        "Party": {
            "add create": "add, make a PC",
            "edit": "edit, level up",
            "downtime": "rest, downtime",
            "menu": "all it can do",
            "details": "all about it",
            "damage heal": "damage, heal",
            "give clear": "condition on, off",
            "keep": "keep in library",
            "drop": "remove",
        },
        "Take back": {"undo redo": "undo, redo", "history": "amend a step"},
    },
    {
        "Rules": {"rules": "house rules", "homebrew": "homebrew", "lookup": "look up a rule"},
        "More": {
            "command": "type a command",
            "palette": "find anything",
            "earlier later": "scroll the log",
            "clocks": "clock, counter",
            "import": "import",
            "sheet": "write a sheet",
            "share": "players' phones",
            "theme": "next theme",
            "help": "help",
            "quit": "close",
        },
    },
)
_GUIDE = """\
1. {add} adds the party, once.
2. {new-fight} makes a fight and opens it. Add its foes, and close it to come back here.
3. {resume} opens the fight under way, or else the next one prepared.
4. Finishing a fight carries its harm home, and every prepared fight follows.
5. Between fights, {downtime} rests the party and {edit} edits a member.

A prepared fight's rating is against the party as it stands. A `?` means that it may yet change.
{forecast} forecasts the selected fight. {night} plays all that are still to come in a row, and \
shows where the party runs dry.
"""


def _group(title: str, words: dict[str, str], keymap: CampaignKeymap) -> KeyGroup:
    keys = [" ".join(sign(keymap.key(name)) for name in names.split()).strip() for names in words]
    return KeyGroup(title, [row for row in zip(keys, words.values(), strict=True) if row[0]])


def _topics(game: Game[object], keymap: CampaignKeymap) -> list[Entry]:
    keys = {
        name: f"**{escaped(keymap.key(name) or keymap.key('palette'))}**"
        for name in keymap.everything
    }
    shared = [
        topic
        for topic in help_topics.topics(game, keymap)
        if topic.name in ("the command line", "dice")
        or (topic.kind == "command" and topic.name in keymap.verbs)
    ]
    actions = [
        Entry(name, "action", f"{escaped(keymap.help(name))}.\n\nKey: {keys[name]}")
        for name in dict.fromkeys([*CAMPAIGN_ACTIONS, *SHARED])
    ]
    return [Entry("running a campaign", "guide", _GUIDE.format_map(keys)), *actions, *shared]


class CampaignHelpScreen(BaseHelp):
    CSS_PATH = "../../styles/help.tcss"

    def __init__(self, game: Game[object], keymap: CampaignKeymap) -> None:
        said = "Each fight opens with the party as the last one left it."
        super().__init__(
            line(Span("Help", "strong"), dim(" · "), said),
            [[_group(*each, keymap) for each in column.items()] for column in _COLUMNS],
            _topics(game, keymap),
            "keys, commands and how a campaign runs",
        )
