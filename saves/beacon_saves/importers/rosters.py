"""Reading who is in a fight: a list such as `3 Goblin`, or Obsidian's `encounter` blocks."""

import re
from collections.abc import Iterator
from itertools import takewhile

from attrs import Factory, define

from beacon_engine.importing.text import strip_markdown, tidy
from beacon_engine.model import limits

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = r"(?:[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?|[0-9]{1,6})"
_COUNT_FIRST = re.compile(
    rf"(?:x ?(?=[0-9]))?({_COUNT}|(?:{'|'.join(_WORDS)}|an?)(?= ))(?: ?x | ?: ?| )(?=\D)", re.I
)
_COUNT_LAST = re.compile(rf"(?: \(?x ?| \(|: ?)({_COUNT})x?\)?$", re.I)
_MARK = re.compile(r"[> ]*+(?:(?:[-*+•]|[0-9]{1,2}[.)]) ++)?(?:\[[ xX]\] )?")
_FENCE = re.compile(r"[> \t]*+(?:`{3,}+|~{3,}+) *+(\S*+)")
_INLINE = re.compile(r"(?:`|^)encounter: *+([^`\n]++)", re.I | re.M)
_WIKILINK = re.compile(r"\[\[([^\[\]]*+)\]\]")
_PART = re.compile(r"(?:\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|\([^()]*+\)|[^,;])++")
_KEY = re.compile(r"([A-Za-z]++) ?: ?(.*)")
_STANDING = {"ally": "ally", "friend": "ally", "friendly": "ally", "hidden": "secret"}
_IN_ORDER = ("hp", "ac", "modifier", "xp")
_LONGEST_NAME = 6  # words


@define
class Entry:
    """Some creatures of one kind."""

    name: str
    count: str = ""  # a number or dice, if one was written
    called: str = ""
    values: dict[str, str] = Factory(dict)  # such as `hp` and `ally`
    whole: str = ""  # with the count, which may be part of a name such as `Seven Eyes`

    @property
    def has_digits(self) -> bool:
        return any(map(str.isdigit, self.whole))


@define
class Roster:
    entries: list[Entry] = Factory(list)
    unread: list[str] = Factory(list)
    is_marked: bool = False  # the text itself says that it is an encounter


def _name(text: str) -> str:
    """A link stands for the note that it leads to."""
    linked = _WIKILINK.sub(lambda link: re.split("[|#]", link[1])[0].rpartition("/")[2], text)
    return tidy(strip_markdown(linked)).strip(" \"'[]")


def _counted(text: str) -> tuple[str, str]:
    if first := _COUNT_FIRST.match(text):
        count = first[1].lower()
        count = str(_WORDS.index(count) + 1) if count in _WORDS else count
        return "1" if count in ("a", "an") else count, text[first.end() :]
    last = _COUNT_LAST.search(text)
    return (last[1].lower(), text[: last.start()]) if last else ("", text)


def _entries(text: str) -> Iterator[Entry]:
    """Names with commas between. The figures that follow a name are its own."""
    entry = None
    for part in (each.strip().removeprefix("and ") for each in _PART.findall(text)):
        word = part.strip("\"'").lower()
        if entry and word in _STANDING:
            entry.values[_STANDING[word]] = "yes"
        elif entry and re.fullmatch(rf"[+-]?{_COUNT}", word):
            free = (key for key in _IN_ORDER if key not in entry.values)
            entry.values[next(free, f"figure {len(entry.values) + 1}")] = word
        elif part:
            count, rest = _counted(part.replace("*", "") if "[" in part else _name(part))
            name, _, called = rest.partition(",") if rest.startswith("[") else (rest, "", "")
            yield (entry := Entry(_name(name), count, _name(called), whole=_name(part)))


def _from_item(lines: list[str]) -> Iterator[Entry]:
    """One item of `creatures:`, which may go on over several lines."""
    keyed, bare = dict[str, str](), list[str]()
    for line in lines:
        if (key := _KEY.fullmatch(line)) and key[1].lower() in (
            "creature", "name", "mod", *_IN_ORDER, *_STANDING
        ):  # fmt: skip
            keyed[key[1].lower()] = key[2].strip("\"'")
        elif line:
            bare.append(line)
    if kind := keyed.pop("creature", "") or keyed.pop("name", ""):
        bare.append(kind)
    for entry in _entries(", ".join(bare).replace(":, ", ": ")):
        entry.called = keyed.pop("name", entry.called)
        for name, value in keyed.items():
            entry.values[_STANDING.get(name, name)] = value
        yield entry


def _read_block(lines: list[str], roster: Roster) -> None:
    items: list[list[str]] = []
    key, depth = "", None
    for line in filter(str.strip, (each.partition(" #")[0] for each in lines)):
        text, indent = tidy(line), len(line) - len(line.lstrip())
        if not indent and (found := _KEY.fullmatch(text)):
            key, depth = found[1].lower(), None
            if key == "creatures":
                is_a_list = found[2].startswith("[") and not found[2].startswith("[[")
                items.append([found[2][1:].removesuffix("]") if is_a_list else found[2]])
            elif key != "name":
                roster.unread.append(text)
        elif key in ("creatures", "") and text != "---":
            if depth is None or indent <= depth:
                items.append([])
                depth = indent
            items[-1].append(text.lstrip("- "))
        elif text != "---":
            roster.unread.append(text)
    roster.entries += (entry for item in items for entry in _from_item(item))


def _blocks(lines: list[str]) -> Iterator[list[str]]:
    """The `encounter` fences, or the whole text if it is the inside of one."""
    rest, has_fences = iter(lines), False
    for line in rest:
        if fence := _FENCE.match(line):
            inside = list(takewhile(lambda each: not _FENCE.match(each), rest))
            if fence[1].lower().startswith("encounter"):
                has_fences = True
                yield [
                    each.removeprefix(">").removeprefix(" " * (each[:1] == ">")) for each in inside
                ]
    if not has_fences and any(line.startswith("creatures:") for line in lines):
        yield [line for line in lines if not _FENCE.match(line)]


def _is_a_name(entry: Entry) -> bool:
    name = entry.name
    is_short = len(name.split()) <= _LONGEST_NAME and len(name) <= limits.NAME
    return is_short and any(map(str.isalpha, name)) and not re.search(r"[=:!?|]", name)


def _read_list(lines: list[str], roster: Roster) -> None:
    for line in lines:
        text = tidy(line)
        if not text.strip("-*_= ") or text[0] == "#" or text.rstrip("*")[-1] == ":":
            continue
        if _FENCE.match(text):
            continue
        mark = _MARK.match(text)
        entries = list(_entries(text[mark.end() if mark else 0 :].rstrip(".")))
        if entries and all(map(_is_a_name, entries)):
            roster.entries += entries
        else:
            roster.unread.append(text)


def read_roster(text: str) -> Roster:
    """What the text would mean as a list of creatures. Any short line passes for a name."""
    roster, lines = Roster(), text.lstrip("\ufeff").expandtabs(4).splitlines()
    for block in _blocks(lines):
        _read_block(block, roster)
    for inline in _INLINE.findall(text):
        roster.entries += _entries(tidy(inline))
    roster.unread += (each.whole for each in roster.entries if not _is_a_name(each))
    roster.entries = list(filter(_is_a_name, roster.entries))
    roster.is_marked = bool(roster.entries)
    if not roster.is_marked:
        roster = Roster()
        _read_list(lines, roster)
    return roster
