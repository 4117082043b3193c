"""Plumbing for users' files: noticing changes, and replacing them whole or not at all."""

import contextlib
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple, Self

from .._errors import SaveError
from .._text import escaped

PathLike = str | os.PathLike[str]


class Stamp(NamedTuple):
    """What tells, without reading a file, that it has been changed or replaced."""

    identity: tuple[int, int]
    size: int
    modified: float

    @classmethod
    def of(cls, status: os.stat_result) -> Self:
        return cls((status.st_dev, status.st_ino), status.st_size, status.st_mtime)


def complaint(verb: str, path: PathLike, error: OSError | ValueError) -> str:
    """What the system refused, in one line."""
    return escaped(f"cannot {verb} {os.fspath(path)}: {getattr(error, 'strerror', None) or error}")


@contextlib.contextmanager
def failing_to(verb: Literal["read", "write"], path: PathLike) -> Iterator[None]:
    """Turn the system's refusal into a `SaveError`. A path that cannot be is a `ValueError`."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise SaveError(complaint(verb, path, error), code=f"cannot-{verb}") from error


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Write a file whole or not at all.

    The block is given a new binary file, which takes the place of `path` when the block ends.
    If the block raises, `path` is left as it was. Any `OSError` becomes a `SaveError`.
    """
    with failing_to("write", path):
        target = _replaceable(path)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
        # Opened again, as the block may have closed the file along with a wrapper of its own.
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SaveError(complaint("write", path, error), code="cannot-write") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replaceable(path: PathLike) -> Path:
    """The file that the path leads to, so that a link to it stays a link."""
    target = Path(os.path.realpath(path))
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(target.stat().st_mode):
            raise OSError("it is not an ordinary file")
        if not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
    return target
