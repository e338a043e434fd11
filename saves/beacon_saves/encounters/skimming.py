"""A quicker `parse` for long files, which checks each step but leaves it as bytes until asked.

It never calls a line damaged: `parse` is given any that is not plainly a sound step.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import DecodeError, Raw, Struct
from msgspec.json import Decoder

from beacon_engine.model.data import MALFORMED, Data

from .json_lines import BATCH, needs_cleaning, parse

# msgspec passes over numbers and nests that `json` refuses, so a skimmed line stays within these.
_LONGEST = 4300  # bytes, the most digits that Python reads as a number
_DEEPEST = 600  # brackets, well short of Python's limit on recursion


class _Outline(Struct, gc=False):
    """What is asked of every step, shown or not."""

    number: int
    command: Raw = Raw()
    diff: Raw = Raw()


class _Line(Struct, gc=False, forbid_unknown_fields=True):
    step: _Outline


_decode_line, _decode = Decoder(_Line).decode, Decoder().decode


class SkimmedStep(Mapping[str, Any]):
    """Stands for a `StoredStep`. Its line is parsed only for what the outline lacks."""

    __slots__ = ("_line", "_outline", "_parsed")

    def __init__(self, line: bytes) -> None:
        """Raises unless the line is a step that `json` would read too."""
        if len(line) > 2 * _DEEPEST and (len(line) > _LONGEST or _brackets(line) > _DEEPEST):
            raise ValueError("only `json` can judge this line")
        line.decode()  # msgspec does not check the UTF-8 that it passes over
        self._line, self._outline = line, _decode_line(line).step
        self._parsed: Data | None = None

    def get(self, key: str, default: Any = None) -> Any:
        if key in ("diff", "command"):
            raw = getattr(self._outline, key)
            try:
                return _decode(raw) if raw else default
            except DecodeError:  # a number such as 1e999, which `json` takes
                pass
        return self._whole().get(key, default)

    def __getitem__(self, key: str) -> Any:
        return self._outline.number if key == "number" else self._whole()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def _whole(self) -> Data:
        if self._parsed is None:
            self._parsed = parse([self._line])[0]["step"]
        return self._parsed


def _brackets(line: bytes) -> int:
    return line.count(b"[") + line.count(b"{")


def skim(lines: list[bytes]) -> list[Data]:
    """Equal to what `parse` returns."""
    records: list[Data] = []
    for start in range(0, len(lines), BATCH):
        batch = lines[start : start + BATCH]
        all_are_clean = not needs_cleaning(b"".join(batch))
        for line in batch:
            if all_are_clean or not needs_cleaning(line):
                try:
                    records.append({"step": SkimmedStep(line)})
                    continue
                except (DecodeError, *MALFORMED):
                    pass
            if not (parsed := parse([line])):
                return records
            records += parsed
    return records
