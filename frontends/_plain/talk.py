"""Lines in and out."""

import sys
from collections.abc import Iterable, Sequence

import click

from .._session import phrases
from .._streams import is_terminal

LEAVING = (EOFError, KeyboardInterrupt)


def ask(question: str) -> str:
    """The next line of input. Raises `EOFError` when there is none."""
    typed = is_terminal(sys.stdin)
    click.echo(f"{question} " if typed else question, nl=not typed)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    return line.strip()


def word_of(line: str, words: Sequence[str]) -> str:
    """The word that was typed, whole or as its first letter. An empty line is the first word."""
    typed = {"": words[0], "?": "help"}.get(line, line.lower())
    return next((word for word in words if typed in (word, word[0])), "")


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


def complain(message: object) -> None:
    click.echo(phrases.sentence(message), err=True)
