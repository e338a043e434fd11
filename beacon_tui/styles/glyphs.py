"""The same screen in ASCII, cell for cell, and letters large enough for across a table."""

ASCII = str.maketrans(
    "╭╮╰╯─│▆▁●○■□▶◀›▸✓◆½…·→↑↓←−–×±▀▄•",
    '++++-|#.*o#.><>>x+!~->^v<--x~"_*',
)

# Five rows of three dots, each row an octal digit.
_FONT = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 '-.,",
        [
            "25755",
            "65656",
            "34443",
            "65556",
            "74647",
            "74644",
            "34553",
            "55755",
            "72227",
            "11152",
            "55655",
            "44447",
            "57755",
            "65555",
            "25552",
            "65644",
            "25573",
            "65655",
            "34216",
            "72222",
            "55557",
            "55552",
            "55775",
            "55255",
            "55222",
            "71247",
            "75557",
            "26227",
            "61247",
            "61216",
            "55711",
            "74616",
            "34757",
            "71222",
            "75757",
            "75716",
            "00000",
            "22000",
            "00700",
            "00002",
            "00024",
        ],
        strict=True,
    )
)


def large(text: str, width: int) -> list[str]:
    """Three rows of half blocks, or none if the text is too long or has other letters."""
    letters = text.upper()
    if 4 * len(letters) > width or any(letter not in _FONT for letter in letters):
        return []
    wide = 2 if 8 * len(letters) <= width else 1
    dots = [
        "0".join(f"{int((_FONT[letter] + '0')[row]):03b}" for letter in letters) for row in range(6)
    ]
    if wide == 2:
        return ["".join("██" if dot == "1" else "  " for dot in row) for row in dots[:5]]
    return [
        "".join(
            " ▄▀█"[int(upper + lower, 2)] for upper, lower in zip(*dots[row : row + 2], strict=True)
        )
        for row in (0, 2, 4)
    ]
