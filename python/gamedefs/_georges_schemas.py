"""The definitions and types of sheets, as read-only records."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from ._errors import MissingError

if TYPE_CHECKING:
    from ._core import Sheets

_T = TypeVar("_T")


class Element(NamedTuple):
    """One field of a definition."""

    name: str
    kind: Literal["Type", "Dfn", "DfnPointer"]
    filename: str | None
    """Its type or definition."""
    default: str | None
    array: bool
    filename_ext: str
    """The filter of the editor's file dialog."""


class Definition(NamedTuple):
    """A `.dfn` file."""

    name: str
    file: str
    parents: list[str]
    elements: dict[str, Element]
    """Those of its parents first."""
    comments: str
    log: str


class Type(NamedTuple):
    """A `.typ` file. The default and the bounds are text, as in the file."""

    name: str
    file: str
    type: Literal["UnsignedInt", "SignedInt", "Double", "String", "Color"]
    ui: str
    default: str | None
    min: str | None
    max: str | None
    increment: str | None
    labels: dict[str, str]
    comments: str
    log: str


class _ByName(Mapping[str, _T]):
    """Reads a file only when it is asked for."""

    def __init__(self, sheets: "Sheets", are_types: bool, read: Callable[["Sheets", str], _T]) -> None:
        self._sheets, self._are_types, self._read = sheets, are_types, read

    def __getitem__(self, name: str) -> _T:
        if not isinstance(name, str):
            raise MissingError(f"{name!r} is not the name of a file")
        return self._read(self._sheets, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._sheets._schema_names(self._are_types))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        names, shown = list(self), 20
        return f"<{len(names)} files: {', '.join(names[:shown])}{' ...' if names[shown:] else ''}>"


def definitions_of(sheets: "Sheets") -> Mapping[str, Definition]:
    return _ByName(sheets, False, _read_definition)


def types_of(sheets: "Sheets") -> Mapping[str, Type]:
    return _ByName(sheets, True, _read_type)


def _read_definition(sheets: "Sheets", name: str) -> Definition:
    facts = sheets._definition(name)
    facts["elements"] = {one["name"]: Element(**one) for one in facts["elements"]}
    return Definition(**facts)


def _read_type(sheets: "Sheets", name: str) -> Type:
    facts = sheets._type(name)
    facts["labels"] = dict(facts["labels"])
    return Type(**facts)


Element.__module__ = Definition.__module__ = Type.__module__ = "gamedefs.georges"
