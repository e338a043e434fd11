"""The GM's settings. A mistake is named and left out; the rest still holds."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import Factory, define

from beacon_engine.games import DEFAULT_GAME, game_name, load_game
from beacon_engine.language.fields import spell
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import clean, exact, pick, unknown

from . import disk, places
from .toml_text import parse_toml

THEMES = ("dark", "light", "high-contrast")
_KEYS = ("theme", "ascii", "game", "forecast", "keys", "rules", "phones")
_PHONE_KEYS = ("trust", "host", "port", "names")


@define
class PhoneSettings:
    trust: bool = False  # a player's own declarations and rolls go straight in
    host: str = ""  # the address to serve on; empty for the likeliest
    port: int = 0  # 0 for any, which each table then keeps
    names: list[str] = Factory(list)  # more host names by which phones may come


@define
class Settings:
    theme: str = THEMES[0]
    ascii: bool = False
    game: str = DEFAULT_GAME
    forecast: bool = True  # rate a fight while it is being prepared
    keys: dict[str, str] = Factory(dict)  # by action or verb
    rules: dict[str, dict[str, str]] = Factory(dict)  # house rules for new encounters, by game
    phones: PhoneSettings = Factory(PhoneSettings)
    problems: list[str] = Factory(list)

    @contextmanager
    def noting(self, key: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems.append(f"{places.settings_file().name}, {clean(key)}: {refusal}")


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal("It should be a table, with its name in [brackets].")
    return value


def _is_yes(value: object) -> bool:
    return pick(spell(value), ("true", "false", "yes", "no"), "value") in ("true", "yes")


def _host(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch(r"[A-Za-z0-9._-]{0,253}", value)):
        raise Refusal('It should be a bare address or name, such as "192.168.1.20".')
    return value.lower()


def load_settings() -> Settings:
    settings, path = Settings(), places.settings_file()
    try:
        written = parse_toml(disk.read_text(path), path.name) if path.exists() else {}
    except Refusal as refusal:
        return Settings(problems=[str(refusal)])
    for key, value in written.items():
        with settings.noting(key):
            _take(settings, exact(key, _KEYS) or key, value)
    return settings


def _take(settings: Settings, key: str, value: object) -> None:
    if key == "theme":
        # Textual has more themes than ours, so it is the app that names an unknown one.
        name = spell(value) or THEMES[0]
        ours = [theme for theme in THEMES if theme.startswith(name.lower())]
        settings.theme = ours[0] if len(ours) == 1 else name
    elif key in ("ascii", "forecast"):
        setattr(settings, key, _is_yes(value))
    elif key == "game":
        settings.game = game_name(spell(value))
    elif key == "keys":
        settings.keys = {
            clean(name): spell(each) or "space" for name, each in _table(value).items()
        }
    elif key == "rules":
        for game, rules in _table(value).items():
            with settings.noting(f"rules.{game}"):
                _take_rules(settings, game_name(game), _table(rules))
    elif key == "phones":
        for name, each in _table(value).items():
            with settings.noting(f"phones.{name}"):
                _take_for_phones(settings.phones, exact(name, _PHONE_KEYS) or name, each)
    else:
        raise unknown(clean(key), _KEYS, "setting")


def _take_for_phones(phones: PhoneSettings, key: str, value: object) -> None:
    if key == "trust":
        phones.trust = _is_yes(value)
    elif key == "host":
        phones.host = _host(value)
    elif key == "port":
        port = spell(value)
        if not re.fullmatch("[0-9]{1,5}", port) or int(port) >= 2**16:
            raise Refusal("It should be a number up to 65535, or 0 for any.")
        phones.port = int(port)
    elif key == "names":
        phones.names = [_host(name) for name in (value if isinstance(value, list) else [value])]
    else:
        raise unknown(clean(key), _PHONE_KEYS, "setting")


def _take_rules(settings: Settings, game: str, rules: dict[str, Any]) -> None:
    known = load_game(game).rules.house_rules
    for name, value in rules.items():
        with settings.noting(f"rules.{game}.{name}"):
            rule = known[pick(clean(name), known, "house rule")]
            settings.rules.setdefault(game, {})[rule.name] = pick(
                spell(value), rule.values, "value"
            )


def remember(value: object, *keys: str) -> None:
    """Change one setting, and keep the file's comments."""
    import tomlkit.exceptions  # slow to import

    path = places.settings_file()
    try:
        document = tomlkit.parse(disk.read_text(path) if path.exists() else "")
        table: Any = document
        for key in keys[:-1]:
            table = table.setdefault(key, tomlkit.table())
        table[keys[-1]] = value
    except (tomlkit.exceptions.TOMLKitError, ValueError, TypeError, AttributeError) as error:
        raise Refusal(f"Not remembered, since {path} has a mistake: {error}") from error
    disk.replace(path, tomlkit.dumps(document).encode())
