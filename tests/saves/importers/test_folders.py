"""Folders, bad files among good ones, the limits, and storing all or nothing."""

import json
import os
from contextlib import suppress
from pathlib import Path

import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.importing import reading
from beacon_engine.model import limits
from beacon_saves import places, toml_text
from beacon_saves.importers import folders, gather
from beacon_saves.importers.finds import Find, hand_out
from beacon_saves.importers.review import Review
from beacon_saves.library.library import Library
from beacon_saves.library.storing import store
from tests.benchmark.notes import write_vault
from tests.support import WINDOWS, beacon


def table(name, hp=5):
    return f"Name,HP\n{name},{hp}\n"


@pytest.fixture
def fill(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            path = Path("notes", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


def library():
    return Library(load_game("wwn"))


def run(*arguments):
    return beacon("import", *(arguments or ["notes"]), "--game", "wwn")


def imported(*paths):
    """The names that were read, and why each thing was skipped."""
    report = json.loads(run(*(paths or ["notes"]), "--json").stdout)
    skipped = {each["where"].replace(os.sep, "/"): each["why"] for each in report["skipped"]}
    return [creature["name"] for creature in report["creatures"]], skipped


def test_subfolders_are_read_in_order_and_what_holds_no_creature_is_passed_over(fill):
    fill(
        {
            "b.csv": table("Boar").encode("utf-16"),
            "A.csv": table("Asp"),
            "deep/er/c": table("Crow"),
            ".trash/d.csv": table("Dodo"),
            "deep/.e.csv": table("Emu"),
            "diary.md": "# Monday\n\nIt rained.\n",
            "shopping.csv": "Name,Colour\nCloak,red\n",
            "package.json": '{"name": "theme", "version": "1.0.0"}',
            "empty.md": "",
            "map.png": b"\x89PNG\r\n" + bytes(range(256)),
            "book.pdf": "%PDF-1.4",
            "song": bytes(range(256)) * 4,
        }
    )
    assert imported() == (["Asp", "Boar", "Crow"], {})
    assert list(library().creatures) == ["Asp", "Boar", "Crow"]
    assert "Passed over 7 files with no creature." in run().stdout


def test_a_bad_file_is_one_skipped_entry(fill):
    fill({"a.json": '[{"name": "Cut sh', "b.csv": table("Boar"), "c.csv": "Name,HP\nX,a\nY,b"})
    names, skipped = imported("notes", "missing.csv")
    assert names == ["Boar"]
    assert list(skipped) == ["notes/a.json, line 1", "notes/c.csv, line 2", "missing.csv"]
    assert "None of the 2 creatures" in skipped["notes/c.csv, line 2"]
    assert "no such file" in skipped["missing.csv"]


def test_a_folder_with_no_creature_is_refused(fill):
    fill({"diary.md": "It rained."})
    result = run()
    assert (result.exit_code, "No creature was found in 1 file" in result.stderr) == (2, True)


def test_links_that_loop_are_named_and_others_are_followed_once(fill):
    fill({"a/asp.csv": table("Asp"), "../elsewhere/boar.csv": table("Boar")})
    links = {"a/up": "..", "self": "self", "above": "..", "gone": "nowhere", "twin": "a"}
    for link, target in (links | {"out": "../elsewhere", "../elsewhere/in": "../notes"}).items():
        with suppress(OSError):
            Path("notes", link).symlink_to(target, target_is_directory=True)
        if WINDOWS and not Path("notes", link).is_symlink():
            pytest.skip("Wine makes no links, and Windows makes them only in developer mode")
    names, skipped = imported()
    assert names == ["Asp", "Boar"]
    assert "no such file" in skipped.pop("notes/gone")
    assert skipped.keys() == {"notes/a/up", "notes/self", "notes/above", "notes/out/in"}
    assert all("loops" in why for why in skipped.values())


@pytest.mark.skipif(WINDOWS, reason="no folder on Windows can hold a pipe")
def test_a_pipe_is_never_waited_for_but_a_named_one_is_read(fill):
    fill({"asp.csv": table("Asp")})
    os.mkfifo("notes/pipe")
    assert imported() == (["Asp"], {})
    assert run("notes/pipe").exit_code == 2
    out, into = os.pipe()
    os.write(into, table("Boar").encode())
    os.close(into)
    assert imported(f"/dev/fd/{out}") == (["Boar"], {})
    os.close(out)


def test_what_may_not_be_read_is_skipped(fill, monkeypatch):
    """The refusals are staged, since a superuser may read anything."""
    fill({"asp.csv": table("Asp"), "locked.csv": table("Boar"), "locked/c.csv": table("Crow")})

    def guarded(real):
        def call(path, *rest, **more):
            if os.path.basename(str(path)).startswith("locked"):
                raise PermissionError(13, "Permission denied")
            return real(path, *rest, **more)

        return call

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", guarded(os.open))
        patch.setattr(os, "scandir", guarded(os.scandir))
        names, skipped = imported()
    why = "It cannot be read: permission denied."
    or_held = why.replace(".", ", or another program is using the file.") if WINDOWS else why
    assert (names, skipped) == (["Asp"], {"notes/locked.csv": or_held, "notes/locked": why})


def test_a_text_past_20_mb_is_skipped_and_a_film_is_passed_over(fill):
    fill({"asp.csv": table("Asp"), "epic.txt": "word " * 1000, "film": bytes(range(256))})
    for name in ("epic.txt", "film"):
        os.truncate(f"notes/{name}", limits.FILE_BYTES + 1)
    assert imported() == (["Asp"], {"notes/epic.txt": "It is past the limit of 20 MB."})


@pytest.mark.parametrize(
    ("module", "limit", "what"),
    [(folders, "MOST_FILES", "files"), (reading, "MOST_CREATURES", "creatures")],
)
def test_a_folder_past_a_limit_is_refused_whole(fill, monkeypatch, module, limit, what):
    assert getattr(module, limit) == 10_000
    monkeypatch.setattr(module, limit, 3)
    fill({f"{name}/it.csv": table(name) for name in ("Asp", "Boar")} | {"c": table("Crow")})
    assert run("notes", "--dry-run").exit_code == 0
    fill({"d": table("Dodo")})
    result = run()
    assert (result.exit_code, library().creatures) == (2, {})
    assert f"past the limit of 3 {what}" in result.stderr


def test_like_notes_are_grouped_and_json_has_them_all(fill):
    fill({f"{n}.csv": f"Beast,HP,Size\nOx {n}th,5,vast{n}\nYak {n}th,lots\n" for n in range(40)})
    lines = beacon("import", "notes", "--dry-run").stdout.splitlines()
    assert lines[0] == "Read 40 files: 40 creatures."
    assert len(lines) < 12
    assert any("`lots`" in line and line.endswith("(And 39 more like it.)") for line in lines)
    report = json.loads(beacon("import", "notes", "--json").stdout)
    assert (len(report["skipped"]), sum("vast" in note for note in report["notes"])) == (40, 40)


def test_the_benchmarks_vault_is_read_whole(tmp_path):
    names, skipped = imported(write_vault(tmp_path / "vault", 8))
    assert (sorted(names), skipped) == ([f"Fen Beast of Pool {n}th" for n in range(8)], {})


def test_a_note_goes_to_the_creature_that_it_names_or_else_to_that_of_its_line():
    asp, boar, crow = (
        Find(f"a: b, line {line}", {"name": name})
        for line, name in ((1, "Asp"), (1, "Boar"), (5, "Crow"))
    )
    notes = ["1: Boar: tusks; `a; b`.", "5: wings", "7: Crow: beak", "9: a table"]
    rest = hand_out([f"a: b, line {note}" for note in notes], [asp, boar, crow], "a: b")
    assert (asp.notes, boar.notes, crow.notes) == ([], ["tusks.", "`a; b`."], ["wings.", "beak."])
    assert rest == ["a: b, line 9: a table"]


def test_dropping_the_first_of_a_name_keeps_the_second():
    review = Review(gather(library(), [("in", "Name,HP\nOx,1\nOx,2")]))
    second, first = review.finds
    with pytest.raises(Refusal, match="has another Ox"):
        review.mend(second, {"name": "ox", "hp": "3"})
    review.drop(first)
    review.store()
    assert library().creatures == {"Ox": {"name": "Ox", "hp": 2}}


def test_full_stops_in_notes_do_not_count_against_the_librarys_file(monkeypatch):
    monkeypatch.setattr(toml_text, "_MOST_MARKS", 50)
    entries = [{"name": "Ox", "hp": 1, "notes": 'It "waits" # and\\ waits... ' * 60}]
    store(library(), entries)
    assert list(library().creatures.values()) == entries


def test_a_full_library_file_is_followed_by_another_and_too_much_stores_nothing(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 400)
    for name in ("Asp", "Boar"):
        store(library(), [{"name": name, "hp": 1, "notes": "a" * 200}])
    with pytest.raises(Refusal, match="past the limit"):
        store(library(), [{"name": "Crow", "hp": 1, "notes": "a" * 400}])
    assert {path.name for path in places.library_folder().iterdir()} == {"wwn.toml", "wwn-2.toml"}
    assert library().creatures.keys() == {"Asp", "Boar"}


def test_if_one_library_file_cannot_be_written_none_changes():
    store(library(), [{"name": "Asp", "hp": 1}])
    other = places.library_folder() / "mine.toml"
    other.write_text(text := 'game = "wwn"\n[[combatant]]\nname = "Boar"\nhp = 1\n')
    (places.library_folder() / "wwn.toml").chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        store(library(), [{"name": "Boar", "hp": 2}, {"name": "Crow", "hp": 2}], replace=True)
    assert other.read_text() == text
