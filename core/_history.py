"""A game's steps, shared between all the `Game` values that have them in common."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Self

from ._model.events import Event
from ._model.state import State

_CHUNK = 128


class Record(NamedTuple):
    """One step: its events, the state after them, and the draws made so far."""

    events: tuple[Event, ...]
    state: State
    draws: int


class History:
    """A persistent list: full chunks, which are never copied, and then a short tail.

    Looking a step up and adding one take about the same time however long the game is, and
    nothing nests more than two deep.
    """

    __slots__ = ("_chunks", "_tail")

    def __init__(self, chunks: tuple[tuple[Record, ...], ...], tail: tuple[Record, ...]) -> None:
        self._chunks = chunks
        self._tail = tail

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        *chunks, tail = (tuple(records[n : n + _CHUNK]) for n in range(0, len(records), _CHUNK))
        return cls(tuple(chunks), tail)

    def __len__(self) -> int:
        return len(self._chunks) * _CHUNK + len(self._tail)

    def __getitem__(self, step: int) -> Record:
        chunk, place = divmod(step, _CHUNK)
        return (self._chunks[chunk] if chunk < len(self._chunks) else self._tail)[place]

    def __iter__(self) -> Iterator[Record]:
        return chain(*self._chunks, self._tail)

    def branch(self, step: int, record: Record) -> "History":
        """The history up to `step`, and then this record."""
        chunks, tail = self._chunks, self._tail
        chunk, place = divmod(step, _CHUNK)
        if chunk < len(chunks):
            chunks, tail = chunks[:chunk], chunks[chunk]
        if place == _CHUNK - 1:
            return History((*chunks, tail), (record,))
        return History(chunks, tail[: place + 1] + (record,))  # noqa: RUF005 (half the copying)
