"""The same screen in ASCII, cell for cell."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

ASCII: dict[int, str | int | None] = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # box drawing
    **dict.fromkeys(range(0x2580, 0x25A0), "#"),  # blocks, as in scrollbars
    **str.maketrans("‘’′´“”„÷†¡", "''''\"\"\"/+!"),
    **str.maketrans("►◇☑☒☐◉◦⬤◯▪″¼", '>oxx.*o*o*"/'),  # in notes that are imported
    **str.maketrans(
        "─━│┃▁▔▊▎▌▐●○■□▶◀▼▲›▸✓◆½…·→↑↓←−–—×±▀▄•⏎␤",
        '--||.-||||*o#.@<v^>>x+!~->^v<---x~"_*</',
    ),
}


class AsciiFilter(LineFilter):
    """It changes what we and Textual draw with. A user's own letters stay as they are."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(ASCII), style) for text, style, _ in segments]
