"""A cache whose entries differ in size."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class LruCache(Generic[_Key, _Value]):
    """Drops the entries that were used longest ago, until their sizes fit its `capacity`."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._entries: OrderedDict[_Key, tuple[_Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: _Key) -> _Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def add(self, key: _Key, value: _Value, size: int = 1) -> _Value:
        """Returns the key's value, which is the earlier one if it had one."""
        with self._lock:
            if key not in self._entries:
                self._room -= size
                while self._room < 0 and self._entries:
                    self._room += self._entries.popitem(last=False)[1][1]
                self._entries[key] = value, size
            return self._entries[key][0]
