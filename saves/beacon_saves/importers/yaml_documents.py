"""YAML as maps, lists and text. Values stay as printed: `no` and `1:30` are text like any other."""

from typing import Any

from attrs import Factory, define

from beacon_engine.model.errors import Refusal

DEEPEST = 40
MOST_COPIED = 200_000  # values that aliases repeat, a long text counting for many
_CHARACTERS_A_VALUE = 50
NULLS = ("~", "null", "Null", "NULL")


class PastLimit(Refusal):
    """A document that is too deep, or too large once its aliases are spelt out."""


class InvalidYaml(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


class _Repeated(str):
    """A key that its map already has. It equals no other, so that both values are kept."""

    __slots__ = ()
    __hash__ = object.__hash__
    __eq__ = object.__eq__


class Map(dict[str, Any]):
    """A map that knows its line, and keeps every value of a repeated key."""

    line = 0

    def put(self, key: str, value: Any) -> str:
        """Returns the key that the value is under."""
        key = _Repeated(key) if key in self else key
        self[key] = value
        return key


def map_at(line: int) -> Map:
    made = Map()
    made.line = line
    return made


def too_deep() -> Refusal:
    return PastLimit(f"It is nested past the limit of {DEEPEST} levels.")


@define
class _Node:
    """A value, with the size and the depth that it has once its aliases are spelt out."""

    value: Any
    anchor: str | None = None
    size: int = 1
    depth: int = 0
    key: str | None = None  # a map's key that waits for its value
    merged: list[Any] = Factory(list)

    def take(self, child: "_Node") -> None:
        self.size += child.size
        self.depth = max(self.depth, child.depth + 1)
        if isinstance(self.value, list):
            self.value.append(child.value)
        elif self.key is None:
            self.key = child.value if isinstance(child.value, str) else ""
        else:
            if self.key == "<<":
                self.merged += child.value if isinstance(child.value, list) else [child.value]
            else:
                self.value.put(self.key, child.value)
            self.key = None

    def close(self) -> None:
        for base in self.merged:
            if isinstance(base, dict):
                self.value.update({key: base[key] for key in base if key not in self.value})


def load_yaml(text: str, line: int = 1) -> list[Any]:
    """Each document of a text that starts on `line`. Raises `InvalidYaml`, or `PastLimit`.

    It is built from the safe loader's events, so no tag is acted on and nothing recurses.
    """
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    stack, copied = [_Node([])], 0
    anchors: dict[str, _Node] = {}
    try:
        for event in iter(loader(text).get_event, None):
            if isinstance(event, yaml.ScalarEvent):
                value = "" if not event.style and event.value in NULLS else event.value
                node = _Node(value, event.anchor, 1 + len(value) // _CHARACTERS_A_VALUE)
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(stack) > DEEPEST:
                    raise too_deep()
                is_map = isinstance(event, yaml.MappingStartEvent)
                stack.append(_Node(map_at(line + _row(event)) if is_map else [], event.anchor))
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                node = stack.pop()
                node.close()
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise InvalidYaml(line + _row(event))
                node = anchors[event.anchor]
                if (copied := copied + node.size) > MOST_COPIED:
                    raise PastLimit(f"Its aliases repeat past the limit of {MOST_COPIED:,} values.")
                if len(stack) + node.depth > DEEPEST:
                    raise too_deep()
            else:
                continue
            if node.anchor:
                anchors[node.anchor] = node
            stack[-1].take(node)
    except (yaml.YAMLError, ValueError) as error:
        if "nesting depth" in str(error):  # the scanner reads ahead, and has its own limit
            raise too_deep() from error
        mark = getattr(error, "problem_mark", None)
        raise InvalidYaml(line + (mark.line if mark else 0)) from error
    return list(stack[0].value)


def _row(event: Any) -> int:
    return int(event.start_mark.line)
