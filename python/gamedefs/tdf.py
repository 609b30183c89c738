"""Single TDF, FBI and OTA files as documents that keep every byte.

>>> document = loads("[UNITINFO] { MaxDamage=3000; }")
>>> document["unitinfo"]["maxdamage"] = 3300
>>> document.to_bytes()
b'[UNITINFO] { MaxDamage=3300; }'
"""

from collections.abc import MutableMapping

from ._core import Document, Section, load_dir, loads
from ._core import load_document as load
from ._mappings import adopt


def _popitem(self: Section) -> tuple[str, object]:
    """Removes the first name, and returns it with its text or a copy of its section."""
    for name in self:
        return name, self.pop(name)
    raise KeyError("the section is empty")


def _clear(self: Section) -> None:
    """Removes every field and section."""
    for name in list(self):
        del self[name]


Section.clear = _clear  # type: ignore[assignment]
Section.popitem = _popitem  # type: ignore[assignment]
adopt(Section, MutableMapping, "get", "keys", "items", "values", "__eq__", "__hash__")
adopt(Section, MutableMapping, "update", "setdefault")

__all__ = ["Document", "Section", "load", "load_dir", "loads"]
