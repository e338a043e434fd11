"""The docs' examples are run, page by page.

A `console` block is commands with lines that they must print; a `beacon` block is lines of the
command language; a `toml` block is a sheet, saved under the name in its first comment.
"""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from beacon_engine import GAMES
from beacon_engine.games import DEFAULT_GAME, every_game
from beacon_saves import places
from beacon_saves.settings import load_settings
from beacon_tui.keyboard.keymap import ACTIONS
from tests.support import Fight, beacon
from tests.tools import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def console(block):
    for example in block.split("$ beacon ")[1:]:
        command, *expected = example.splitlines()
        result = beacon(*shlex.split(command))
        assert result.exit_code == 0, result.stderr
        assert [line for line in expected if line not in result.stdout] == [], result.stdout


def saved(block, kind):
    name = re.match(r"# (\S+\.\w+)\n", block)
    path = Path(name[1] if name else f"example.{kind}")
    if path.name == "settings.toml":
        places.settings_file().parent.mkdir(exist_ok=True)
        places.settings_file().write_text(block, "utf-8")
        assert load_settings().problems == []
        return
    path.write_text(block if kind == "toml" or not name else block[name.end() :], "utf-8")
    if kind == "toml":
        result = beacon("new", f"{len(block)}.beacon", "--from", path)
        assert result.exit_code == 0, result.stderr


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fight = Fight(page.stem if page.stem in GAMES else DEFAULT_GAME)
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        assert kind, "say what each block is"
        if kind == "console":
            console(block)
        elif kind == "beacon":
            assert fight.do(*block.splitlines()).state["question"] is None
        elif kind == "python":
            exec(block, {})
        elif kind not in ("sh", "text"):
            saved(block, kind)


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(link)] == []


def test_the_keys_that_examples_bind_are_free():
    taken = {key for key, _ in ACTIONS.values()}
    taken |= {verb.key.key for game in every_game() for verb in game.verbs.values() if verb.key}
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    declared = re.findall(r'key=Key\("(.+?)"', manual)
    settings = tomllib.loads(re.search(r"^# settings.toml\n(.*?)^```", manual, re.S | re.M)[1])
    assert declared
    assert taken & {*declared, *settings["keys"].values()} == set()


def test_the_readme_lists_every_page():
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text("utf-8")
    ] == []


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.text(), "run `python3 dev.py docs`"
