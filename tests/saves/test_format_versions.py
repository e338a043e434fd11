"""Files of older and newer formats, and the frozen ones."""

import json
from pathlib import Path

import pytest

from beacon_saves import EncounterFile
from beacon_saves.encounters import file_format
from tests.support import beacon, shown

FROZEN = sorted((Path(__file__).parents[1] / "frozen").glob("*.beacon"))


def test_a_newer_file_is_refused_and_left_alone(path):
    path.write_bytes(data := path.read_bytes().replace(b'"version":1', b'"version":2'))
    assert "newer" in beacon("do", path, "next").stderr
    assert path.read_bytes() == data


def test_an_older_file_goes_through_each_migration_and_is_kept(path, monkeypatch):
    def retitled(word):
        def migrate(records):
            records[0]["state"]["title"] += word
            return records

        return migrate

    original = path.read_bytes()
    monkeypatch.setattr(file_format, "VERSION", 3)
    monkeypatch.setattr(file_format, "MIGRATIONS", {1: retitled(" two"), 2: retitled(" three")})
    assert shown(path)["title"] == "fight two three"
    assert path.read_bytes() == original
    assert beacon("do", path, "undo").exit_code == 0
    assert (shown(path)["title"], shown(path)["step"]) == ("fight two three", 4)
    assert [each.read_bytes() for each in path.parent.glob("*.bak")] == [original]


def test_every_format_version_has_a_frozen_file():
    versions = {json.loads(file.read_bytes().split(b"\n")[0])["version"] for file in FROZEN}
    assert versions == set(range(1, file_format.VERSION + 1))


def holds(now, then):
    """Later releases may add keys, and may change none."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda file: file.stem)
def test_a_frozen_file_opens_whole_and_undoes_to_its_start(frozen, path):
    path.write_bytes(frozen.read_bytes())
    assert holds(shown(path), json.loads(frozen.with_suffix(".json").read_text("utf-8")))
    with EncounterFile(path, write=True) as file:
        assert not file.notice
        assert all(step.command.verb for step in file.history.steps)
        while file.history.done:
            file.do("undo")
        assert file.state()["step"] == 0
