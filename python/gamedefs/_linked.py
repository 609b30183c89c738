"""The mappings that a view hands out. Changing one edits its record, where a plain copy would lose the change."""

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._core import View, Weapon


class Damage(MutableMapping[str, float]):
    """The damage by target, in any letter case. It shows pending edits, and assigning to it makes one."""

    _weapon: "Weapon"

    def __init__(self, weapon: "Weapon") -> None:
        vars(self)["_weapon"] = weapon

    def __getattr__(self, target: str) -> float:
        if target.startswith("_") or target not in self:
            raise AttributeError(f"this weapon has no damage for '{target}'")
        return self[target]

    def __setattr__(self, target: str, damage: float) -> None:
        self[target] = damage

    def __getitem__(self, target: str) -> float:
        return self._weapon._damage[target.lower() if isinstance(target, str) else target]

    def __setitem__(self, target: str, damage: float) -> None:
        self._weapon[f"damage.{target}"] = damage

    def __delitem__(self, target: str) -> None:
        if target not in self:
            raise KeyError(target)
        del self._weapon[f"damage.{target}"]

    def __iter__(self) -> Iterator[str]:
        return iter(self._weapon._damage)

    def __len__(self) -> int:
        return len(self._weapon._damage)

    def __repr__(self) -> str:
        return repr(self._weapon._damage)


class Entries(dict[Any, Any]):
    """Keys that begin alike, by the rest of their name: `weapon1` is the entry 1."""

    def __init__(self, view: "View", start: str, entries: dict[Any, Any]) -> None:
        super().__init__(entries)
        self._view, self._start = view, start

    def __setitem__(self, name: Any, value: Any) -> None:
        self._view[f"{self._start}{name}"] = value
        super().__setitem__(name, value)

    def __delitem__(self, name: Any) -> None:
        super().__delitem__(name)
        del self._view[f"{self._start}{name}"]

    update = MutableMapping.update

    def pop(self, name: Any, *default: Any) -> Any:
        if name not in self:
            return super().pop(name, *default)
        value = self[name]
        del self[name]
        return value

    def clear(self) -> None:
        for name in list(self):
            del self[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
