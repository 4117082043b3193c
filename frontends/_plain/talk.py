"""Lines in and out."""

import contextlib
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

import click

import snakeladder as sl

from .._shared import phrases
from .._streams import is_terminal
from .._text import quoted

LEAVING = (EOFError, KeyboardInterrupt)
_SLOW_SECONDS = 1.0
_POLL_SECONDS = 0.1


def ask(question: str) -> str:
    prompt(question)
    return read()


def prompt(question: str) -> None:
    """At a terminal, the answer is typed on the same line."""
    typed = is_terminal(sys.stdin)
    click.echo(f"{question} " if typed else question, nl=not typed)


def read() -> str:
    """The next line of input. Raises `EOFError` when there is none."""
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    return line.strip()


def word_of(line: str, words: Sequence[str]) -> str:
    """The word that was typed, whole or as its first letter. An empty line is the first word."""
    typed = {"": words[0], "?": "help"}.get(line, line.lower())
    return next((word for word in words if typed in (word, word[0])), "")


def number_of(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", typed):
        raise sl.IllegalCommand(f"{quoted(typed)} is not a number")
    return int(typed)


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


def complain(message: object) -> None:
    click.echo(phrases.sentence(message), err=True)


@contextlib.contextmanager
def if_slow(message: str) -> Iterator[None]:
    """Say this if the block keeps a person at a terminal waiting."""
    timer = threading.Timer(_SLOW_SECONDS, click.echo, [message])
    if is_terminal(sys.stdin):
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextlib.contextmanager
def meanwhile(action: Callable[[], object]) -> Iterator[None]:
    """Do this again and again in a thread during the block, which may be waiting for a line."""
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(_POLL_SECONDS):
            action()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
