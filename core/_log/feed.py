"""Steps from rows that a program hands over, such as those of another game's feed."""

from collections.abc import Iterable, Mapping
from typing import Any

from .._errors import SaveError
from .._model.events import Event
from .._text import safe_repr
from .reader import Reader
from .rows import from_dict, to_dict

Rows = Iterable[Event | Mapping[str, Any]]


def read_rows(rows: Rows, reader: Reader) -> Reader:
    """Check each event, or its row, and give it to the reader."""
    if isinstance(rows, (str, Mapping)) or not isinstance(rows, Iterable):
        raise SaveError(f"events or their rows are given as a list, not as {safe_repr(rows)}")
    for number, row in enumerate(rows, 1):
        try:
            reader.add(from_dict(to_dict(row) if isinstance(row, Event) else row, Event))
        except SaveError as error:
            raise SaveError(f"event {number}: {error}", code=error.code, line=number) from None
    return reader
