"""What each tone looks like. A colour always has a word or a glyph beside it."""

_SHAPES = {"strong": "bold", "cursor": "reverse"}

THEMES = {
    "dark": _SHAPES
    | {
        "": "#dadada on #121212",
        "dim": "#949494",
        "edge": "#585858",
        "accent": "#5fafff",
        "good": "#87d787",
        "warn": "#ffaf5f",
        "bad": "#ff8787",
        "selected": "on #303030",
        "bar": "on #262626",
        "lit": "bold #121212 on #5fafff",
    },
    "light": _SHAPES
    | {
        "": "#262626 on #ffffff",
        "dim": "#626262",
        "edge": "#a8a8a8",
        "accent": "#005faf",
        "good": "#005f00",
        "warn": "#af5f00",
        "bad": "#af0000",
        "selected": "on #dadada",
        "bar": "on #eeeeee",
        "lit": "bold #ffffff on #005faf",
    },
    "high-contrast": _SHAPES
    | {
        "": "#ffffff on #000000",
        "dim": "#dadada",
        "edge": "#ffffff",
        "accent": "#00ffff",
        "good": "#00ff00",
        "warn": "#ffff00",
        "bad": "bold #ff8787",
        "selected": "bold on #0000af",
        "bar": "on #000000",
        "lit": "bold #000000 on #ffff00",
    },
}

NO_COLOR = _SHAPES | {"accent": "bold", "bad": "bold", "selected": "reverse", "lit": "bold reverse"}
