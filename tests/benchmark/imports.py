"""How long a large import takes."""

import tempfile
from pathlib import Path

from beacon_saves import places

from .measuring import beside_hello, run
from .notes import write_table, write_vault


def import_anew(path, count):
    """Into an empty library, storing included."""
    library = places.library_folder() / "wwn.toml"
    took = run("import", path, "--game", "wwn")
    assert library.read_text("utf-8").count("[[combatant]]") == count
    library.unlink()
    return took


def importing(key):
    with tempfile.TemporaryDirectory() as folder:
        vault = write_vault(Path(folder, "vault"), 2000)
        few, many = (write_table(Path(folder, f"{rows}.md"), rows) for rows in (1000, 10_000))
        took = beside_hello(
            5,
            vault=lambda: import_anew(vault, 2000),
            few=lambda: import_anew(few, 1000),
            many=lambda: import_anew(many, 10_000),
        )
    name = "Importing a vault of 2,000 notes, against a start"
    yield name, took["vault"], took["hello"], "ms", 10
    yield "Importing 10,000 rows, against 1,000", took["many"], took["few"], "ms", 12
