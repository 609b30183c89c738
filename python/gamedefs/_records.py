"""Small read-only records that the core hands out."""

from typing import Literal, NamedTuple, NoReturn

from ._errors import Error


class Origin(NamedTuple):
    """Where a value came from. A default has no file, line or column."""

    file: str | None
    line: int | None
    column: int | None
    kind: Literal["file", "default"]

    def __str__(self) -> str:
        return self.kind if self.line is None else f"{self.file or '<text>'}:{self.line}:{self.column}"


class Diagnostic(NamedTuple):
    """One finding about one place. For a finding about a whole file, the line and column are 1."""

    code: str
    severity: Literal["error", "warning", "note"]
    file: str | None
    line: int
    column: int
    message: str
    help: str | None

    def __str__(self) -> str:
        text = f"{self.file or '<text>'}:{self.line}:{self.column}: {self.severity} [{self.code}] {self.message}"
        return f"{text}; {self.help}" if self.help else text


class FieldInfo(NamedTuple):
    """One key of a field table."""

    key: str
    type: str
    width: str
    default: str
    read: bool
    core: bool
    meaning: str


class Damage(dict[str, float]):
    """A weapon's damage by target, in any letter case. It refuses edits, which would not reach the mod."""

    def __missing__(self, target: str) -> float:
        if isinstance(target, str) and target.lower() in self:
            return self[target.lower()]
        raise KeyError(target)

    def __reduce__(self) -> tuple[type["Damage"], tuple[dict[str, float]]]:
        return Damage, (dict(self),)

    def _refuse(self, *_arguments: object, **_options: object) -> NoReturn:
        raise Error('this is a read-only copy of the entries; write weapon["damage.default"] = 10 instead')

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse  # type: ignore[assignment]
