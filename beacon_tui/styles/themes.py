"""Our own themes. Textual's work too, since every tone is one of its variables."""

from textual.color import Color
from textual.theme import Theme


def _theme(name: str, dark: bool, **colors: str) -> Theme:
    return Theme(
        name,
        primary=colors["accent"],
        secondary=colors["accent"],
        accent=colors["warn"],
        success=colors["good"],
        warning=colors["warn"],
        error=colors["bad"],
        foreground=colors["text"],
        background=colors["ground"],
        surface=colors["ground"],
        panel=colors["bar"],
        dark=dark,
        variables={
            "text-primary": colors["accent"],
            "text-success": colors["good"],
            "text-warning": colors["warn"],
            "text-error": colors["bad"],
            "foreground-muted": colors["dim"],
            "foreground-disabled": colors["edge"],
            "block-cursor-blurred-background": colors["selected"],
            "block-cursor-blurred-foreground": colors["text"],
            "input-selection-background": colors["selected"],
            "footer-key-foreground": colors["accent"],
            "footer-description-foreground": colors["dim"],
        },
    )


THEMES = (
    _theme(
        "dark", True, text="#dadada", ground="#121212", bar="#262626", selected="#303030",
        dim="#949494", edge="#585858",
        accent="#5fafff", good="#87d787", warn="#ffaf5f", bad="#ff8787",
    ),
    _theme(
        "light", False, text="#262626", ground="#ffffff", bar="#eeeeee", selected="#dadada",
        dim="#626262", edge="#a8a8a8",
        accent="#005faf", good="#005f00", warn="#af5f00", bad="#af0000",
    ),
    _theme(
        "high-contrast", True, text="#ffffff", ground="#000000", bar="#000000", selected="#0000af",
        dim="#dadada", edge="#ffffff",
        accent="#00ffff", good="#00ff00", warn="#ffff00", bad="#ff8787",
    ),
)  # fmt: skip


def adjustments(theme: Theme, variables: dict[str, str]) -> dict[str, str]:
    """What one of Textual's themes needs for quiet bars, legible dim text and a clear cursor."""
    if theme in THEMES:
        return {}
    if theme.ansi:
        grey = "ansi_bright_black" if theme.dark else "ansi_white"
        return {"foreground-disabled": "ansi_bright_black", "block-cursor-blurred-background": grey}
    ground, text = Color.parse(variables["background"]), Color.parse(variables["foreground"])
    bar, selected, dim = (ground.blend(text, share).hex for share in (0.1, 0.18, 0.75))
    return {
        "panel": bar,
        "footer-background": bar,
        "footer-key-foreground": variables["text-primary"],
        "block-cursor-blurred-background": selected,
        "foreground-muted": dim,
    }
