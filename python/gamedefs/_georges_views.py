"""Views of the structs and arrays in a form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._core import Form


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
        if isinstance(items, str | Mapping):
            raise TypeError("extend() and += take a list of items; for one item, use append()")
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
        if isinstance(index, slice):
            raise TypeError("a slice of an array cannot be edited; assign a whole list to its path instead")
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


Struct.__module__ = Array.__module__ = "gamedefs.georges"
