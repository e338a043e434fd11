"""What the help says: a page of keys in short words, and topics in Markdown."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from beacon_engine.game import Game
from beacon_engine.language.declare import Form, Param, Verb
from beacon_engine.model.views import Entry

from ..keyboard.keymap import ACTIONS, Keymap, sign


class KeyGroup(NamedTuple):
    title: str
    keys: Sequence[tuple[str, str]]  # each with its short words


_OTHERS = "Act"  # the group of every key that is not named below, such as a game's own
# Two names with a space between share a line.
_COLUMNS: tuple[dict[str, dict[str, str]], ...] = (
    {
        "Turns": {
            "advance": "begin, next turn",
            "next": "this one goes",
            "turn": "this one cuts in",
            "finish": "end the fight",
        },
        "Select": {
            "down up": "row below, above",
            "member": "next in group",
            "expand collapse": "open, shut group",
            "mark": "mark several",
            "menu": "all it can do",
            "details": "all about it",
        },
        "Look around": {
            "earlier later": "scroll the log",
            "history": "amend any step",
            "summary recap": "aftermath, recap",
            "prepared": "what's coming up",
            "lookup": "look up a rule",
        },
    },
    {
        _OTHERS: {
            "attack": "attack",
            "again": "attack again",
            "damage heal": "damage, heal",
            "give clear": "condition on, off",
            "accept dismiss": "take, drop offer",
        },
        "Take back": {"undo redo": "undo, redo", "rework": "react to an attack"},
    },
    {
        "Prepare": {
            "add create": "add, make one",
            "edit": "edit the row",
            "triggers": "triggers",
            "clocks": "clock, counter",
            "briefing": "edit the brief",
            "keep": "keep in library",
            "import homebrew": "import/homebrew",
            "reveal": "reveal secrets",
            "forecast balance": "forecast, build",
            "rules": "house rules",
            "sheet": "write a sheet",
        },
        "More": {
            "command": "type a command",
            "palette": "find anything",
            "share": "players' phones",
            "copy theme": "copy, theme",
            "help": "help",
            "quit campaign": "close, campaign",
        },
    },
)

_GUIDES = {
    "the command line": """\
Press {command} and type a command. As you type, a list offers what can come next.

- **Tab** completes, the **arrows** pick from the list, and **Esc** backs out.
- A few letters of a verb, a name or an effect will do: `dam i2 7`.
- The **up arrow** brings back earlier lines.
- Double quotes hold a name with spaces or commas.
""",
    "targets (WHO)": """\
Leave WHO out for the marked or selected rows. Otherwise:

- `brann`, `fiend`: the start of a name, or of a later word in it
- `imp2`, `i2`, `imp1-3`: by number
- `imp1,imp4,brann`: several
- `imp*`, `party`, `foes`, `all`: many, leaving out the dead
""",
    "set pieces": """\
- **Triggers:** {triggers} sets one, or changes one. As it fires, {accept} accepts its offer \
and {dismiss} dismisses it.
- **Clocks and counters:** {clocks} ticks one, or makes one.
- **Groups and waves:** press {add}, type a creature's name, and pick *as a group or a wave*. \
{arrive} calls a wave in.
- **A group's attack:** {attack} and Enter share the other side out among its members. \
{group} groups the marked rows or the selected one's kin, and breaks a group up.
- **Numbered attacks and powers:** press the digit that the selected creature's pane shows.
- **The brief:** {briefing} edits it.
- **Notes, a secret tag, holding a row back:** they are in the row's menu, {menu}.
""",
    "forecasts": """\
{forecast} plays the fight out many times from where it stands, and never changes it.

- The rating runs from **sensible** play, where foes spread their attacks, to **ruthless**, where \
they pick one PC at a time. **t** switches the charts between these and **plain**, with no powers.
- **l** opens a typical fight as a log to read, and **b** a bad one.
- In a cost's chart, the dot is the middle fight, and the line holds 8 fights in 10.
- Scroll down for what the tactics could not use, and what they assume.
""",
    "pasting": """\
Paste onto a fight or a campaign, with no line open:

- **A list,** such as `3 Goblin`, `1d4 Wolves` or `Goblin x3`, or an Obsidian `encounter` block
- **A stat block,** or a Beacon Road character's sheet

You see whom it would add. **Enter** adds them all, and one {undo} takes them back.

- **+** and **-** change how many, and **e** edits one.
- For a name that the library lacks, **Tab** takes a near one, and **m** makes it.
- **i** imports a pasted creature into the library instead.

Pasted commands are carried out, and a table or a path opens the importer.
""",
    "campaigns": """\
A campaign keeps one party from fight to fight. On the home screen, **N** makes one, and **J** \
puts an encounter in one.

- Until it starts, a campaign's fight has the party as the campaign has it now.
- {finish} ends the fight and carries what it changed home. {undo} takes that back.
- If the campaign is missing or open elsewhere, the header says NOT CARRIED HOME, and the app \
keeps trying.
- {campaign} closes the fight and goes to its campaign.
""",
    "phones": """\
{share} shares the fight with phones on the same network, and shows the link and its QR code.

- A player picks a character, and {accept} gives them the seat.
- What a player asks for waits on the offer line: {accept} takes it, {dismiss} drops it, and \
{undo} undoes it. You can always type an answer in their place.
- Sharing goes on through a campaign's fights and after a restart, until you stop it there.
- A campaign's fight is **veiled** until it starts or you press {share} in it: the phones see \
only the party.
""",
    "dice": """\
- `2d6+3`, `d%`, `(d6+1)*2`: sums; division rounds down
- `4d6kh3`, `2d20kl1`, `4d6dl1`: keep or drop the highest or lowest
- `d6!`: explodes on its highest face
- `3/d8!`: a pool
- `d20+2 adv1`, `d20 dis1`: advantage and disadvantage
""",
    "named rolls": """\
`NAME=VALUE` gives any roll that was made at the table, as in `roll=14`.

- `roll=14,22,9`: a list feeds one use after another
- `roll@mira=14`: for that combatant alone
- `14n1`: a total of 14, with a 1 on the d20
- `roll`, as a value: the tracker rolls

The house rule `dice` says which rolls you are asked for.
""",
}


def escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def key_columns(game: Game[object], keymap: Keymap) -> list[list[KeyGroup]]:
    """Every key that does something at present."""
    placed = " ".join(
        names for column in _COLUMNS for words in column.values() for names in words
    ).split()
    others = {name: name for name in (*game.verbs, *ACTIONS) if name not in placed}
    for name, verb in game.verbs.items():
        if name in others and verb.key and verb.key.word:
            others[name] = verb.key.word

    def rows(names: str, words: str) -> list[tuple[str, str]]:
        keys = {name: sign(key) for name in names.split() if (key := keymap.key(name))}
        if len(keys) == len(names.split()):
            return [(" ".join(keys.values()), words)]
        return [(key, name) for name, key in keys.items()]  # the other of a pair has lost its key

    def group(title: str, words: dict[str, str]) -> KeyGroup:
        if title == _OTHERS:
            words = words | others
        return KeyGroup(title, [row for each in words.items() for row in rows(*each)])

    return [[group(title, words) for title, words in column.items()] for column in _COLUMNS]


def _key_sentence(key: str) -> str:
    return f"Key: **{escaped(key)}**" if key else "It has no key."


def _parameter(param: Param) -> str:
    word = {Form.FLAG: param.name, Form.NAMED: f"{param.name}="}.get(param.form, param.name.upper())
    notes = [param.help] if param.help else []
    if param.implied:
        notes.append("if left out, the marked or selected rows")
    elif param.active:
        notes.append("if left out, whoever's turn it is")
    if not notes:
        notes.append("needed" if param.form is Form.NEEDED else "optional")
    return f"- `{word}` {escaped('; '.join(notes))}"


def _command(verb: Verb, key: str) -> Iterator[str]:
    yield escaped(f"{verb.help}.")
    yield f"`{verb.usage}`"
    if key:
        yield _key_sentence(key)
    yield "\n".join(map(_parameter, verb.params))
    if named := dict.fromkeys([*verb.rolls, *verb.choices]):
        yield "Named rolls and choices: " + ", ".join(f"`{name}=`" for name in named)


def topics(game: Game[object], keymap: Keymap) -> list[Entry]:
    named = (*ACTIONS, *game.verbs)
    keys = {name: f"**{escaped(keymap.key(name) or keymap.key('palette'))}**" for name in named}
    return [
        *(Entry(name, "guide", text.format_map(keys)) for name, text in _GUIDES.items()),
        *(
            Entry(name, "command", "\n\n".join(_command(verb, keymap.key(name))))
            for name, verb in sorted(game.verbs.items())
        ),
        *(
            Entry(name, "action", f"{escaped(does)}.\n\n{_key_sentence(keymap.key(name))}")
            for name, (_, does) in ACTIONS.items()
        ),
    ]


_HOME_KEYS = {
    "Play": (
        ("enter", "open", "Open the selected encounter or campaign, exactly where it was left"),
        ("j", "row below", "Select the row below (or ↓)"),
        ("k", "row above", "Select the row above (or ↑)"),
        ("/", "search", "Search by title or game. Any letter that is no key searches too"),
    ),
    "Prepare": (
        ("n", "new encounter", "A new encounter"),
        ("p", "carry the party on", "A new fight for the selected encounter's or campaign's party"),
        ("l", "library", "The library of creatures and PCs"),
    ),
    "Campaigns": (
        ("N", "new campaign", "A new campaign: one party, kept from fight to fight"),
        ("J", "join or found one", "Put the selected encounter in a campaign, or found one"),
        ("→", "list its fights", "List the selected campaign's fights beneath it"),
        ("←", "hide its fights", "Hide the selected campaign's fights"),
    ),
    "Tidy": (
        ("c", "copy", "Copy the selected encounter. A campaign's copy has its party and no fights"),
        ("r", "rename", "Rename the selected encounter or campaign"),
        ("x", "delete", "Delete the selected encounter or campaign. It waits in the trash folder"),
        ("u", "undelete", "Take back the last delete"),
    ),
    "More": (
        ("T", "next theme", "Next colour theme"),
        ("?", "help", "Help (or F1). In a fight, it shows that game's keys"),
        ("q", "quit", "Quit"),
    ),
}  # fmt: skip


def home_key_columns() -> list[list[KeyGroup]]:
    groups = [
        KeyGroup(title, [(key, word) for key, word, _ in keys])
        for title, keys in _HOME_KEYS.items()
    ]
    return [groups[:3], groups[3:]]


def home_topics() -> list[Entry]:
    return [
        Entry(word, "action", f"{escaped(does)}.\n\n{_key_sentence(key)}")
        for keys in _HOME_KEYS.values()
        for key, word, does in keys
    ]
