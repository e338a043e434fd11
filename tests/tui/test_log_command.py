"""`beacon log` with a file to write."""

from pathlib import Path

import pytest

from tests.campaign_support import do, path_of, refused
from tests.support import beacon


@pytest.fixture(autouse=True)
def alley(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    beacon("new", "alley")
    do("alley", "add Zoë pc hp=9", "add 鬼 hp=5", "note whisper", "start", "damage 鬼 9", "finish")


@pytest.mark.parametrize("flags", [[], ["--players"], ["--short"], ["--short", "--players"]])
def test_the_file_holds_what_would_be_printed(flags):
    Path("out.md").write_text("an older recap")
    assert beacon("log", "alley", "out.md", *flags).stdout == "Saved out.md\n"
    text = Path("out.md").read_bytes().decode("utf-8")
    assert (
        text == beacon("log", "alley", *flags).stdout == beacon("log", "alley", "-", *flags).stdout
    )
    assert "鬼" in text
    assert ("whisper" in text) == (not flags)


def test_it_never_writes_over_an_encounter_or_a_campaign():
    beacon("campaign", "camp")
    Path("renamed.md").write_bytes(path_of("alley").read_bytes())
    Path("camp.txt").write_bytes(path_of("camp").read_bytes())
    Path("link.md").symlink_to(path_of("alley"))
    Path("damaged.beacon").write_text("?")
    for out in (path_of("alley"), path_of("camp"), *filter(Path.is_file, Path().iterdir())):
        before = out.read_bytes()
        assert "an encounter or a campaign" in refused("log", "alley", out)
        assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (".", "is a folder"),
        ("", "needs a file name"),
        ("nowhere/out.md", "there is no folder nowhere"),
        ("new.beacon", "named like"),
        ("locked.md", "read-only"),
        ("x" * 300, "too long"),
    ],
)
def test_a_refusal_names_its_cause(out, cause):
    Path("locked.md").touch(0o444)
    assert cause in refused("log", "alley", out)


def test_a_campaign_with_no_finished_fight_says_so():
    beacon("campaign", "camp")
    assert beacon("log", "camp").stdout == "# camp\n\nNo fight has been finished yet.\n"
