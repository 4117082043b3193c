"""Turn a history into the entries of a log that is only ever added to."""

from collections import ChainMap
from typing import NamedTuple

from .entries import Comment, Cursor, Entry
from .history import History, Remark, Step


class Addition(NamedTuple):
    """Entries to append to a log, and what it then holds that it did not."""

    entries: list[Entry]
    numbers: dict[Step, int]
    remarks: list[Remark]
    cursor: Step
    end: Step


class Writer:
    """Knows what one log holds. Ask for an `addition`, append its entries, and then `commit` it."""

    def __init__(self) -> None:
        self._numbers: dict[Step, int] = {}
        self._remarks: set[Remark] = set()
        self._cursor: Step | None = None
        self._end: Step | None = None

    def has_begun(self, history: History) -> bool:
        """Whether the log begins with this history's very first step."""
        return history.at(0) in self._numbers

    def addition(self, history: History, cursor: Step) -> Addition:
        """What the log lacks of this history, and what makes it open at this step."""
        entries: list[Entry] = []
        added: dict[Step, int] = {}
        numbers = ChainMap(added, self._numbers)
        remarks = history.remarks(besides=self._remarks)
        comments = {remark.step: remark.text for remark in remarks}
        at, end = self._cursor, self._end
        for step in history.steps(besides=self._numbers):
            if step.parent is not None and step.parent is not at:
                entries.append(Cursor(numbers[step.parent]))
            added[step] = len(self._numbers) + len(added)
            entries += step.record.events
            if text := comments.pop(step, ""):  # Here, so that no cut parts it from its step.
                entries.append(Comment(added[step], text))
            at = end = step
        entries += (Comment(numbers[step], text) for step, text in comments.items())
        if end is not history.present.end:  # Going to a line's end makes it the present one.
            entries.append(Cursor(numbers[at := history.present.end]))
        if at is not cursor:
            entries.append(Cursor(numbers[cursor]))
        return Addition(entries, added, remarks, cursor, history.present.end)

    def commit(self, addition: Addition) -> None:
        self._numbers.update(addition.numbers)
        self._remarks.update(addition.remarks)
        self._cursor, self._end = addition.cursor, addition.end


def entries_of(history: History, cursor: Step) -> list[Entry]:
    """A whole log."""
    return Writer().addition(history, cursor).entries
