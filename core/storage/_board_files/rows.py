"""The rows of a table, and how text is split into them."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Self

from ..._text import listed, safe_repr
from .values import Fault, words

LINES = 100_000
LINE_LENGTH = 10_000
COLUMNS = 100
CELLS = 200_000
TOO_LONG = f"a table has at most {LINES:,} lines, of at most {LINE_LENGTH:,} characters each"
DELIMITERS = "\t;,"

# The space keeps a spreadsheet's `#REF!` from passing as a comment.
ANY_COMMENT = re.compile(r"(?<!\S)(?=#++(?: |$))")
COMMENT_LINE = re.compile(r"\A(?=\s*+(?:#++(?: (?!.*\?)|$)|```))")
"""Where cells hold sentences, a `#` may belong to one, or begin a question. Backticks come with
a table that is copied from a chat."""


def trimmed(cell: str) -> str:
    """Less the spaces around it, and the unseen marks that keyboards and pasting leave there."""
    return cell.strip().strip("\u200b\u200e\u200f\u061c\ufeff").strip()


class Row(NamedTuple):
    where: str
    written: str
    fields: list[str]
    """Every cell up to the last that holds anything, with no space around it."""
    words: list[str]
    cells: list[str]
    """The fields, if two or more of them hold anything."""

    @classmethod
    def of(cls, where: str, written: str, fields: Sequence[str]) -> Self:
        bare = list(map(trimmed, fields))
        while not bare[-1]:
            bare.pop()
        if len(bare) > COLUMNS:
            raise Fault(where, f"a table has at most {COLUMNS} columns")
        cells = bare if sum(map(bool, bare)) > 1 else []
        return cls(where, written, bare, words(" ".join(bare)), cells)


def ignored_columns(header: Row, names: list[str]) -> tuple[str, str]:
    """The notice for them."""
    quoted = listed(safe_repr(" ".join(name.split())) for name in names)
    return header.where, f"ignored the {'columns' if names[1:] else 'column'} {quoted}"


def lines_of(text: str) -> list[str]:
    lines = text.removesuffix("\n").split("\n")
    for line, written in enumerate(lines, 1):
        if line > LINES or len(written) > LINE_LENGTH:
            raise Fault(f"line {line}", TOO_LONG)
    return lines


def usual_delimiter(lines: list[str]) -> str:
    """The one that the most lines have. `csv.Sniffer` is misled by titles and blank rows."""
    uncommented = [ANY_COMMENT.split(written)[0] for written in lines]
    return max(DELIMITERS, key=lambda mark: sum(mark in part for part in uncommented))


def split_rows(lines: list[str], delimiter: str, comment: re.Pattern[str]) -> Iterator[Row]:
    """The rows that hold anything but a comment."""
    numbered, cells = enumerate(lines, 1), 0
    for line, written in numbered:
        where, onward = f"line {line}", chain([(line, written)], numbered)
        # Each line is cut at its comment. The reader takes a further piece only while a quote is
        # open, so a `#` or a line break in quotes is kept, and a true comment is never read.
        pieces = (piece for _, each in onward for piece in comment.split(each + "\n"))
        reader = csv.reader(pieces, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            fields = next(reader)
        except csv.Error as error:
            if delimiter != "\t" or reader.line_num > 1:
                raise Fault(where, f"a quoted cell is not closed properly: {error}") from None
            fields = written.split("\t")  # Flash card programs do not escape quotes.
        if any(map(trimmed, fields)):
            row = Row.of(where, written, fields)
            if (cells := cells + len(row.cells)) > CELLS:
                raise Fault(where, f"a table has at most {CELLS:,} cells")
            yield row
