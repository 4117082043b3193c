"""Lines in and out."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

import click

from .._shared import phrases
from .._streams import is_terminal

LEAVING = (EOFError, KeyboardInterrupt)
_SLOW = 1.0
"""Seconds."""
_GLANCE = 0.1
"""Seconds between two looks for news."""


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


@contextlib.contextmanager
def if_slow(message: str) -> Iterator[None]:
    """Say this if the block keeps a person at a terminal waiting."""
    timer = threading.Timer(_SLOW, click.echo, [message])
    if is_terminal(sys.stdin):
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextlib.contextmanager
def as_soon_as(happened: Callable[[], bool], message: str) -> Iterator[None]:
    """Say this if that happens during the block, which may be waiting for a line."""
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_GLANCE):
            if happened():
                click.echo(f"\n{message}")
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
