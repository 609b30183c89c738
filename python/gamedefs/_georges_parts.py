"""The parts of sheets that the core hands out: views of structs and arrays, definitions and types."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from ._errors import MissingError

if TYPE_CHECKING:
    from ._core import Form, Sheets

_T = TypeVar("_T")


class Struct(Mapping[str, Any]):
    """The fields at one path of a form. Assigning and deleting edit the form."""

    def __init__(self, form: "Form", path: str) -> None:
        self._form, self._path = form, path

    def to_dict(self) -> dict[str, Any]:
        """Every value, as nested dicts and lists. One that cannot be worked out is None."""
        values: dict[str, Any] = self._form._plain(self._path)
        return values

    def __getitem__(self, path: str) -> Any:
        return self._form[f"{self._path}.{path}"]

    def __setitem__(self, path: str, value: Any) -> None:
        self._form[f"{self._path}.{path}"] = value

    def __delitem__(self, path: str) -> None:
        del self._form[f"{self._path}.{path}"]

    def __contains__(self, path: object) -> bool:
        return f"{self._path}.{path}" in self._form

    def __iter__(self) -> Iterator[str]:
        return iter(self._form._names(self._path))

    def __len__(self) -> int:
        return len(self._form._names(self._path))

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == (other.to_dict() if isinstance(other, Struct) else other)

    def __repr__(self) -> str:
        return repr(self.to_dict())


class Array(Sequence[Any]):
    """The items at one path of a form. Assigning, deleting, `append` and `insert` edit the form."""

    def __init__(self, form: "Form", path: str) -> None:
        self._form, self._path = form, path

    def to_list(self) -> list[Any]:
        """Every item, as plain values, dicts and lists."""
        items: list[Any] = self._form._plain(self._path)
        return items

    def append(self, item: Any) -> None:
        """Adds a value, or a mapping for a struct."""
        self._form.append(self._path, item)

    def insert(self, index: int, item: Any) -> None:
        """As for a list. The later items keep their values, even those that they inherit."""
        self._form._insert(self._path, max(index + len(self), 0) if index < 0 else index, item)

    def remove(self, item: Any) -> None:
        """Deletes the first item that is equal to this one."""
        del self[self.index(item)]

    def _item(self, index: int) -> str:
        length = len(self)
        if not -length <= index < length:
            raise IndexError(f"{self._path} has no item {index}; its length is {length}")
        return f"{self._path}[{index % length}]"

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        return self._form[self._item(index)]

    def __setitem__(self, index: int, item: Any) -> None:
        self._form[self._item(index)] = item

    def __delitem__(self, index: int) -> None:
        del self._form[self._item(index)]

    def __len__(self) -> int:
        return self._form._length(self._path)

    def __eq__(self, other: object) -> bool:
        return self.to_list() == (other.to_list() if isinstance(other, Array) else other)

    def __repr__(self) -> str:
        return repr(self.to_list())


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

    def __init__(self, names: Callable[[], Iterable[str]], read: Callable[[str], _T]) -> None:
        self._names, self._read = names, read

    def __getitem__(self, name: str) -> _T:
        if not isinstance(name, str):
            raise MissingError(f"{name!r} is not the name of a file")
        return self._read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        names, shown = list(self), 20
        return f"<{len(names)} files: {', '.join(names[:shown])}{' ...' if names[shown:] else ''}>"


def definitions_of(sheets: "Sheets") -> Mapping[str, Definition]:
    def read(name: str) -> Definition:
        facts = sheets._definition(name)
        facts["elements"] = {one["name"]: Element(**one) for one in facts["elements"]}
        return Definition(**facts)

    return _ByName(lambda: sheets._schema_names(False), read)


def types_of(sheets: "Sheets") -> Mapping[str, Type]:
    def read(name: str) -> Type:
        facts = sheets._type(name)
        facts["labels"] = dict(facts["labels"])
        return Type(**facts)

    return _ByName(lambda: sheets._schema_names(True), read)


def signature(user: str | None) -> tuple[str, str]:
    """The time and the user for a line of a log."""
    import getpass

    try:
        return time.asctime(), user or getpass.getuser()
    except (KeyError, OSError):
        return time.asctime(), "unknown"


def form_html(form: "Form") -> str:
    """For notebooks: the values that the form or a parent sets."""
    from html import escape

    def row(*cells: object, tag: str = "td") -> str:
        return (
            "<tr>" + "".join(f'<{tag} style="text-align: left">{escape(str(one))}</{tag}>' for one in cells) + "</tr>"
        )

    def describe(path: str) -> str:
        value, raw, origin = form._plain(path), form.raw(path), form.origin(path)
        written = "" if raw.lower() == str(value).lower() else raw
        return row(path, value, written, os.path.basename(origin.file or "") if origin.kind == "parent" else "")

    paths, shown = form.paths(defaults=False), 100
    rows = row("path", "value", "written as", "from", tag="th") + "".join(map(describe, paths[:shown]))
    rest = f"<p>and {len(paths) - shown} more</p>" if paths[shown:] else ""
    return f"<p><b>{escape(repr(form)[1:-1])}</b></p><table>{rows}</table>{rest}"


for _public in (Struct, Array, Element, Definition, Type):
    _public.__module__ = "gamedefs.georges"
