"""A persistent map, so that every `Game` value can share what it has in common with others."""

from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")
_Default = TypeVar("_Default")
_Node = dict[int, Any]


class IntMap(Generic[_Value]):
    """An immutable map from whole numbers, as four levels of small dicts.

    `put` copies only the four that lead to its key, so its cost does not grow with the map.
    """

    __slots__ = ("_root",)

    def __init__(self, root: _Node | None = None) -> None:
        self._root = root or {}

    def __getitem__(self, key: int) -> _Value:
        value: _Value = self._root[key >> 15][key >> 10 & 31][key >> 5 & 31][key & 31]
        return value

    def get(self, key: int, default: _Default) -> _Value | _Default:
        try:
            return self[key]
        except KeyError:
            return default

    def put(self, key: int, value: _Value) -> "IntMap[_Value]":
        root = node = self._root.copy()
        for slot in (key >> 15, key >> 10 & 31, key >> 5 & 31):
            child = node[slot] = node[slot].copy() if slot in node else {}
            node = child
        node[key & 31] = value
        return IntMap(root)
