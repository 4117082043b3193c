"""Turn a history into the entries of a log that is only ever added to."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .entries import Comment, Cursor, Entry
from .history import History, Step


class Addition(NamedTuple):
    """Entries to append to a log, and where they leave it."""

    entries: list[Entry]
    numbers: dict[Step, int]
    history: History
    cursor: Step


class Writer:
    """Knows what one log holds. Ask for an `addition`, append its entries, and then `commit` it."""

    def __init__(self) -> None:
        self._numbers: dict[Step, int] = {}
        self._comments: Mapping[Step, str] = {}
        self._cursor: Step | None = None
        self._end: Step | None = None

    def has_begun(self, history: History) -> bool:
        """Whether the log begins with this history's very first step."""
        return history.at(0) in self._numbers

    def addition(self, history: History, cursor: Step) -> Addition:
        """What makes the log open as this history, at this step."""
        entries: list[Entry] = []
        added: dict[Step, int] = {}
        at, end = self._cursor, self._end

        def number(step: Step) -> int:
            return added[step] if step in added else self._numbers[step]

        for step in history.steps(besides=self._numbers):
            if step.parent is not None and step.parent is not at:
                entries.append(Cursor(number(step.parent)))
            entries += step.record.events
            added[step] = len(self._numbers) + len(added)
            at = end = step
        entries += (Comment(number(step), text) for step, text in self._changed(history.comments))
        if end is not history.present.end:  # Going to a line's end makes it the present one.
            entries.append(Cursor(number(at := history.present.end)))
        if at is not cursor:
            entries.append(Cursor(number(cursor)))
        return Addition(entries, added, history, cursor)

    def commit(self, addition: Addition) -> None:
        self._numbers.update(addition.numbers)
        self._comments, self._end = addition.history.comments, addition.history.present.end
        self._cursor = addition.cursor

    def _changed(self, comments: Mapping[Step, str]) -> Iterator[tuple[Step, str]]:
        if comments is not (old := self._comments):
            yield from ((step, "") for step in old if step not in comments)
            yield from ((step, text) for step, text in comments.items() if old.get(step) != text)


def entries_of(history: History, cursor: Step) -> list[Entry]:
    """A whole log."""
    return Writer().addition(history, cursor).entries
