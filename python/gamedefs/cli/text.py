"""Plain text for the terminal."""

from collections.abc import Iterable, Sequence

from .. import Error, Origin

MOST_CHOICES = 60

Values = list[tuple[str, object, Origin]]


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


def print_values(kind: str, name: str, values: Values, as_json: bool) -> None:
    """The keys of one record, each with its value and origin."""
    if as_json:
        fields = {key: {"value": value, **origin._asdict()} for key, value, origin in values}
        print_json({"kind": kind, "name": name, "values": fields})
    else:
        print(kind, printable(name))
        print_columns(["", *entry] for entry in values)


def choose(option: str, given: str | None, choices: Sequence[str]) -> str:
    """The choice that `given` names, in any letter case. Where there is only one, none need be given."""
    if given is None and len(choices) == 1:
        return choices[0]
    for choice in choices:
        if given is not None and choice.lower() == given.lower():
            return choice
    instead = "" if given is None else f", not '{printable(given)}'"
    listed = ", ".join(choices[:MOST_CHOICES]) + (" and more" if len(choices) > MOST_CHOICES else "")
    raise Error(
        f"{option} takes one of {printable(listed)}{instead}" if choices else f"there is nothing for {option} to name"
    )
