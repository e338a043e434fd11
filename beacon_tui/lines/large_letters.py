"""Letters large enough to read from across a table."""

# A letter, and then its five rows of three dots, each row an octal digit.
_SHAPES = """A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447
    O25552 P65644 Q25573 R65655 S34216 T72222 U55557 V55552 X55255 Y55222 Z71247 075557 126227
    261247 361216 455711 574616 634757 771222 875757 975716 '22000 -00700 .00002 ,00024"""
_DOTS = {shape[0]: [f"{int(row):03b}" for row in shape[1:]] for shape in _SHAPES.split()}
_DOTS[" "] = ["00"] * 5
_DOTS["M"] = ["10001", "11011", "10101", "10001", "10001"]
_DOTS["N"] = ["1001", "1101", "1011", "1001", "1001"]
_DOTS["W"] = ["10001", "10001", "10101", "11011", "10001"]


def large(text: str, width: int, tall: bool) -> list[str]:
    """Five rows of blocks or three of half blocks; none if it is too long or has other letters."""
    letters = text.upper()
    if any(letter not in _DOTS for letter in letters):
        return []
    dots = ["0".join(_DOTS[letter][row] for letter in letters) for row in range(5)]
    if tall and 2 * len(dots[0]) <= width:
        return [row.replace("1", "██").replace("0", "  ") for row in dots]
    dots.insert(0, "0" * len(dots[0]))
    return [
        "".join(
            " ▄▀█"[int(upper + lower, 2)] for upper, lower in zip(*dots[row : row + 2], strict=True)
        )
        for row in (0, 2, 4)
        if len(dots[0]) <= width
    ]
