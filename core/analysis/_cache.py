"""Keep the last few results of slow work, and tell whether one is at hand."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

from ._explore.ways import NotSolvable

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_KEPT = 8


class Cached(Generic[*_Arguments, _Result]):
    """A decorator like `lru_cache`, which also keeps the reason why a game was `NotSolvable`.

    Every key holds a rulebook, which compares by identity. So nothing that was worked out for one
    game is used for another, unless the two share their rulebook.
    """

    def __init__(self, build: Callable[[*_Arguments], _Result]) -> None:
        self._build, self._lock = build, threading.Lock()
        self._found = OrderedDict[tuple[*_Arguments], _Result | NotSolvable]()

    def has(self, *arguments: *_Arguments) -> bool:
        return arguments in self._found

    def __call__(self, *arguments: *_Arguments) -> _Result:
        found = self._found.get(arguments)
        if found is None:
            found = self._attempt(*arguments)
        with self._lock:
            self._found[arguments] = found
            self._found.move_to_end(arguments)
            if len(self._found) > _KEPT:
                self._found.popitem(last=False)
        if isinstance(found, NotSolvable):
            raise type(found)(*found.args)
        return found

    def _attempt(self, *arguments: *_Arguments) -> _Result | NotSolvable:
        try:
            return self._build(*arguments)
        except NotSolvable as reason:
            return type(reason)(*reason.args)  # Without its traceback, which holds the whole walk.
