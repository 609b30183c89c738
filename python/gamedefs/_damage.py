"""A weapon's `[DAMAGE]` as a mapping."""

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._core import Weapon


class Damage(MutableMapping[str, float]):
    """The damage by target, in any letter case. It shows pending edits, and assigning to it makes one."""

    def __init__(self, weapon: "Weapon") -> None:
        self._weapon = weapon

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
