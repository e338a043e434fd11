"""Spoilt settings and shares cost a message, and no more."""

import json
import tomllib
from pathlib import Path

import tomlkit

from beacon_engine.model.text import CONTROL
from beacon_saves import places
from beacon_saves.encounters.starting import start_example
from beacon_saves.opening import open_live
from beacon_saves.settings import Settings, load_settings, remember
from beacon_saves.shares import share_of

from .soundness import or_refused
from .spoiling import fenced_in_docs, for_seeds, spoilt_data, spoilt_text

SHARE = (Path(__file__).parents[1] / "frozen" / "share-1.json").read_text("utf-8")
SETTINGS = fenced_in_docs("toml", "settings")[0]


def spoilt(random, text, load, dump):
    return (
        dump(spoilt_data(random, load(text)))
        if random.random() < 0.6
        else spoilt_text(random, text)
    )


@for_seeds(60)
def test_spoilt_settings(random):
    places.settings_file().parent.mkdir(parents=True, exist_ok=True)
    places.settings_file().write_bytes(
        spoilt(random, SETTINGS, tomllib.loads, tomlkit.dumps).encode()
    )
    assert not CONTROL.search("".join(load_settings().problems))
    with or_refused():
        remember(True, "phones", "trust")
        assert load_settings().phones.trust


def test_an_empty_theme_is_the_default():
    remember("", "theme")
    assert load_settings() == Settings()


@for_seeds(30)
def test_a_spoilt_share(random):
    with open_live(start_example("beacon-road"), write=True) as live:
        path = places.shares_folder() / f"{places.slug(share_of(live).table)}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(spoilt(random, SHARE, json.loads, json.dumps).encode())
        with or_refused():
            share = share_of(live)
            share.recognise(live)
            share.take_notice()
            share.save()
            assert share_of(live) == share
