import pytest

pytest.register_assert_rewrite(
    *(
        f"tests.engine.games.wwn.spells.{name}"
        for name in ("scene", "high_magic", "elementalist", "necromancer")
    )
)
