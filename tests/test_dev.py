import ast
from pathlib import Path

import pytest

import dev


@pytest.fixture
def old_python(monkeypatch):
    monkeypatch.setattr(dev, "OLDEST", (3, 99))
    monkeypatch.setattr(dev, "install", lambda extras: pytest.fail("It went on to install."))


def said_by(arguments):
    with pytest.raises(SystemExit) as ended:
        dev.main(arguments)
    return ended.value.code


def test_an_old_python_can_read_the_script():
    tree = ast.parse(Path(dev.__file__).read_text("utf-8"), feature_version=(3, 6))
    notes = [node.annotation for node in ast.walk(tree) if isinstance(node, ast.arg)]
    assert not any(isinstance(note, ast.Subscript | ast.BinOp) for note in notes)


@pytest.mark.usefixtures("old_python")
def test_an_old_python_says_where_to_get_a_newer_one(monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda name: None)
    said = said_by(["demo", "wwn"])
    assert "needs Python 3.99 or later" in said
    assert "python.org/downloads" in said
    assert said.endswith(" dev.py demo wwn")


@pytest.mark.usefixtures("old_python")
def test_an_old_python_names_a_newer_one_that_runs(monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda name: name in ("python3.100", "python3.101"))
    monkeypatch.setattr(dev.subprocess, "call", lambda command, **_: command[0] == "python3.101")
    assert said_by(["test"]).endswith("python3.100 dev.py test")
