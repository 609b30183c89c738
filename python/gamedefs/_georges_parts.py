"""The parts of sheets that the core hands out: views of structs and arrays, definitions and types."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from ._errors import MissingError

if TYPE_CHECKING:
    from ._core import Form, Sheets

_T = TypeVar("_T")


class _View:
    """A part of a form. It moves with its item, and keeps its values once it is replaced or deleted."""

    def __init__(self, form: "Form", path: str) -> None:
        self._known = form, path, form._move_count()

    def _place(self) -> tuple["Form", str]:
        form, path, seen = self._known
        if moved := form._follow(path, seen):
            form, path, _ = self._known = moved
        return form, path

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._place()


class Struct(_View, Mapping[str, Any]):
    """The fields at one path of a form. Assigning and deleting edit the form."""

    def to_dict(self) -> dict[str, Any]:
        """Every value, as nested dicts and lists. One that cannot be worked out is None."""
        form, own = self._place()
        values: dict[str, Any] = form._plain(own)
        return values

    def __getitem__(self, path: str) -> Any:
        form, own = self._place()
        return form[f"{own}.{path}"]

    def __setitem__(self, path: str, value: Any) -> None:
        form, own = self._place()
        form[f"{own}.{path}"] = value

    def __delitem__(self, path: str) -> None:
        form, own = self._place()
        del form[f"{own}.{path}"]

    def __contains__(self, path: object) -> bool:
        form, own = self._place()
        return f"{own}.{path}" in form

    def __iter__(self) -> Iterator[str]:
        form, own = self._place()
        return iter(form._names(own))

    def __len__(self) -> int:
        form, own = self._place()
        return len(form._names(own))

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == (other.to_dict() if isinstance(other, Struct) else other)

    def __repr__(self) -> str:
        return repr(self.to_dict())


class Array(_View, Sequence[Any]):
    """The items at one path of a form. Assigning, deleting and the methods of a list edit the form."""

    def to_list(self) -> list[Any]:
        """Every item, as plain values, dicts and lists."""
        form, own = self._place()
        items: list[Any] = form._plain(own)
        return items

    def append(self, item: Any) -> None:
        """Adds a value, or a mapping for a struct."""
        self.extend([item])

    def extend(self, items: Iterable[Any]) -> None:
        """Adds all the items as one edit, or none."""
        added = items._parts() if isinstance(items, Array) else list(items)
        form, own = self._place()
        form._insert(own, None, added)

    def insert(self, index: int, item: Any) -> None:
        """As for a list. The later items keep their values, even those that they inherit."""
        form, own = self._place()
        form._insert(own, max(index + len(self), 0) if index < 0 else index, [item])

    def pop(self, index: int = -1) -> Any:
        """Deletes an item and returns it."""
        item = self[index]
        del self[index]
        return item

    def remove(self, item: Any) -> None:
        """Deletes the first item that is equal to this one."""
        del self[self.index(item)]

    def _parts(self) -> list[_View]:
        """Unlike the values of the items, these carry their formulas."""
        return [_View(*self._item(index)) for index in range(len(self))]

    def _item(self, index: int) -> tuple["Form", str]:
        form, own = self._place()
        length = form._length(own)
        if not -length <= index < length:
            raise IndexError(f"{own} has no item {index}; its length is {length}")
        return form, f"{own}[{index % length}]"

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        form, path = self._item(index)
        return form[path]

    def __setitem__(self, index: int, item: Any) -> None:
        form, path = self._item(index)
        form[path] = item

    def __delitem__(self, index: int) -> None:
        form, path = self._item(index)
        del form[path]

    def __iadd__(self, items: Iterable[Any]) -> "Array":
        self.extend(items)
        return self

    def __len__(self) -> int:
        form, own = self._place()
        return form._length(own)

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
