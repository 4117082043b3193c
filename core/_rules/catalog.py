"""Things of one kind that are on offer, by name."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import TypeVar

from .._errors import SnakeLadderError
from .._text import match_name, unknown

_Item = TypeVar("_Item")


class Catalog(Mapping[str, _Item]):
    """A read-only mapping by name, which can also `find` a name as a person typed it."""

    def __init__(
        self,
        items: Mapping[str, _Item],
        unavailable: Mapping[str, str],
        noun: str,
        error: type[SnakeLadderError],
    ) -> None:
        self._items = dict(items)
        self._noun = noun
        self._error = error
        self.unavailable: Mapping[str, str] = MappingProxyType(dict(unavailable))
        """What is known but cannot be used, such as a plugin that failed to load, and why."""

    def find(self, typed: str) -> str:
        """The name that this is, whatever its case or separators.

        If there is none, the error gives the reason, or else the nearest name.
        """
        if isinstance(typed, str) and typed in self._items:
            return typed
        name = match_name(typed, [*self._items, *self.unavailable])
        if name in self._items:
            return name
        if name is not None and name in self.unavailable:
            raise self._error(self.unavailable[name], code="unavailable")
        known = sorted([*self._items, *self.unavailable])
        raise self._error(unknown(self._noun, typed, known), code="unknown-name")

    def __getitem__(self, name: str) -> _Item:
        return self._items[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"<Catalog of {self._noun}s: {', '.join(self._items)}>"
