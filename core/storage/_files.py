"""Plumbing for users' files: their encodings, and replacing them whole or not at all."""

import codecs
import contextlib
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from .._text import escaped

PathLike = str | os.PathLike[str]


def encoding_of(head: bytes) -> str:
    """The codec for a file that begins with these bytes: UTF-8, unless a mark says UTF-16."""
    marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return "utf-16" if head.startswith(marks) else "utf-8-sig"


def complaint(verb: str, path: PathLike, error: OSError | ValueError) -> str:
    """What the system refused, in one line."""
    return escaped(f"cannot {verb} {os.fspath(path)}: {getattr(error, 'strerror', None) or error}")


def replace(path: PathLike, chunks: Iterable[bytes]) -> os.stat_result:
    """Write a new file beside the old, then swap them. Returns the new file's identity."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError("it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("it is read-only")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
            identity = os.fstat(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    return identity
