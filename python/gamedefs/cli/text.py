"""Plain text for the terminal."""

from collections.abc import Iterable, Sequence


def printable(value: object) -> str:
    """One line, with no control character of a user's file left to act on the terminal."""
    text = " ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def print_columns(rows: Iterable[Sequence[object]]) -> None:
    """Lines the cells up. One very long cell does not push the other rows' cells away."""
    widest_padded = 48
    lines = [[printable(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), widest_padded) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def print_json(data: object) -> None:
    import json

    # JSON has no infinity or NaN, which a file can hold, so those become null.
    print(json.dumps(json.loads(json.dumps(data), parse_constant=lambda _: None), indent=2))
